/** Takes objects through the providers' own mapper, as the reconciler would but with no API server. */
import { createHash, randomBytes } from "node:crypto";
import { type BoundKind, managedKind, ParentLocks } from "@hawser/binding";
import {
  ANNOTATIONS,
  type Applied,
  blocksAt,
  type Comparison,
  createMetrics,
  type External,
  InProgress,
  type ManagedKind,
  type Observation,
  parseOptions,
  pickBy,
  valueAt,
} from "@hawser/runtime";
import { familyNamed } from "../../support/families.ts";
import type { Tenancy } from "./cloud.ts";
import type { Item, Spec } from "./life.ts";

const MAX_PASSES = 12;
const host = { metrics: createMetrics(), options: parseOptions([], {}) };

export const boundKind = (family: string, kind: string) =>
  familyNamed(family).kinds.find(({ table }) => table.kind === kind)!;

/** Made of the Secret's name, so that naming another Secret changes the password. */
export const secretOf = ({ name }: { name: string }) =>
  `secret${createHash("sha256").update(name).digest("hex").slice(0, 12)}`;

/** The objects of one life, which can refer to each other. */
export class Scene {
  readonly family: string;
  readonly tenancy: Tenancy;
  readonly #made: Driver[] = [];
  #now: string | undefined;

  constructor(family: string, tenancy: Tenancy) {
    this.family = family;
    this.tenancy = tenancy;
  }

  async make(items: Item[]) {
    for (const item of items) {
      const driver = new Driver(this, item);
      await driver.apply(item.spec);
      this.#made.push(driver);
    }
  }

  /** With references resolved, and a field plan's `{{now}}` and `{{Kind/name field}}` filled in. */
  resolved(kind: string, given: Spec): Spec {
    const fill = (_all: string, other?: string, name = "", field = "") =>
      other ? String(this.#named(other, name).observed!.atProvider[field]) : (this.#now ??= new Date().toISOString());
    const spec = JSON.parse(JSON.stringify(given).replace(/\{\{(?:now|(\w+)\/(\S+) (\w+))\}\}/g, fill));
    for (const { path, ref, many, target, from, prefix = "" } of boundKind(this.family, kind).table.references) {
      for (const { block } of blocksAt(spec, path.slice(0, -1)).filter(({ block }) => block[ref])) {
        const values = [block[ref]].flat().map(({ name }: any) => {
          const { object, observed } = this.#named(target.kind, name);
          return prefix + String(from ? valueAt(object, from) : observed!.externalName);
        });
        block[path.at(-1)!] ??= many ? values : values[0];
      }
    }
    return spec;
  }

  #named(kind: string, name: string) {
    const driver = this.#made.find(({ item }) => item.kind === kind && item.name === name);
    if (!driver) throw new Error(`the life has no ${kind} ${name}`);
    return driver;
  }
}

export class Driver {
  readonly item: Omit<Item, "spec">;
  observed: Observation | undefined;
  readonly #scene: Scene;
  readonly #bound: BoundKind;
  readonly #kind: ManagedKind;
  #spec: Spec = {};
  #lateInit: Spec = {};
  #applied: Applied = {};
  /** Nothing has been written since the last read, and nobody else writes here. */
  #fresh = false;

  constructor(scene: Scene, item: Omit<Item, "spec">) {
    this.item = item;
    this.#scene = scene;
    this.#bound = boundKind(scene.family, item.kind);
    this.#kind = managedKind(this.#bound, scene.tenancy.connector, host, new ParentLocks());
  }

  get object(): any {
    const { kind, name, externalName } = this.item;
    return {
      apiVersion: `${this.#scene.family}.aws.upbound.io/${this.#bound.table.versions.cluster}`,
      kind,
      metadata: { name, annotations: externalName ? { [ANNOTATIONS.externalName]: externalName } : {} },
      spec: { forProvider: { ...this.#lateInit, ...this.#spec } },
      status: this.observed,
    };
  }

  /** Creates or updates, until a pass finds nothing to do. */
  async apply(spec: Spec) {
    this.#spec = this.#scene.resolved(this.item.kind, spec);
    // Once a person has set a field, it is theirs to remove.
    this.#lateInit = pickBy(this.#lateInit, (_value, name) => !(name in this.#spec));
    const { problems } = this.#kind.check(this.#desired);
    if (problems.length > 0) throw new Error(problems.join("; "));
    const creating = !this.observed;
    if (creating) {
      const named = this.#bound.table.recovery === "name";
      await this.#create(await this.#connect(), named ? { name: this.item.externalName ?? this.item.name } : {});
    }
    return this.#converge(creating);
  }

  async delete() {
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const external = await this.#connect();
      const observed = await external.read(this.observed!.place, this.observed!.id);
      if (!observed || (await unlessInProgress(external.delete(observed)))) return;
    }
    throw new Error(`not deleted after ${MAX_PASSES} passes`);
  }

  async #create(external: External, options: { name?: string; replacing?: Observation }) {
    const plan = external.planCreate(this.#desired, randomBytes(16).toString("hex"), options);
    this.observed = { place: plan.place, ...(await plan.send()) } as Observation;
    this.#applied = plan.applied;
    this.#fresh = false;
  }

  async #converge(creating: boolean) {
    let [finished, wanted] = [true, ""];
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const external = await this.#connect();
      if (!this.#fresh) this.observed = await external.read(this.observed!.place, this.observed!.id);
      const observed = this.observed!;
      this.#fresh = false;
      if (observed.state === "creating" || observed.state === "busy") continue;

      const basis = { desired: this.#desired, applied: this.#applied, creating, mayCopy: true };
      const comparison = external.compare(observed, basis);
      const { changes, revised, applied } = comparison;
      this.#applied = applied;
      wanted = [...changes.map(({ field }) => field), ...revised].join();
      if (revised.length > 0) {
        await this.#create(external, { replacing: observed });
        if (!(await external.userOf(observed, "superseded"))) await external.delete(observed);
      } else if (changes.length > 0) {
        if (!(await unlessInProgress(external.update(observed, basis, changes)))) continue;
        const entries = Object.assign({}, applied, ...changes.map((change) => change.applied));
        this.#applied = pickBy(entries, (entry: unknown) => entry !== undefined) as Applied;
        finished = false;
      } else {
        const finishing = finished ? { value: false } : await unlessInProgress(external.finishUpdate(observed, basis));
        finished = finishing !== undefined;
        if (finishing?.value !== false) continue;
        this.#lateInitialise(external, observed, creating ? undefined : comparison);
        this.#fresh = true;
        return;
      }
    }
    throw new Error(`not at rest after ${MAX_PASSES} passes: ${wanted || String(this.observed?.detail)}`);
  }

  /** A comparison made while creating says nothing of the resource at rest. */
  #lateInitialise(external: External, observed: Observation, atRest: Comparison | undefined) {
    const compare = (copied: string[]) =>
      external.compare(observed, { desired: this.#desired, applied: this.#applied, creating: false, copied });
    const { lateInit, applied } = atRest ?? compare([]);
    this.#applied = applied;
    Object.assign(this.#lateInit, lateInit);
    if (Object.keys(lateInit).length > 0) this.#applied = compare(Object.keys(lateInit)).applied;
  }

  get #desired() {
    const { forProvider } = this.object.spec;
    const secrets = this.#bound.table.secrets.flatMap(({ path, itemKey, publishAs }) =>
      blocksAt(forProvider, path.slice(0, -1)).flatMap(({ block, at }) => {
        const [name, ref] = [path.at(-1)!, block[`${path.at(-1)}SecretRef`] as any];
        if (!ref) return [];
        const id = [...(itemKey ? [...at.slice(0, -1), block[itemKey]] : at), name].join(".");
        const value = secretOf(ref);
        return [{ id, at: [...at, name], value, fingerprint: value, publishAs, initialOnly: false }];
      }),
    );
    return { forProvider, initProvider: {}, secrets };
  }

  #connect() {
    const { account, endpoint } = this.#scene.tenancy;
    return this.#kind.connect({
      object: this.object,
      place: this.observed?.place,
      config: {
        credentials: { source: "Secret", secretRef: { name: "aws", namespace: "default", key: "ini" } },
        endpoint: { url: { type: "Static", static: endpoint } },
        skip_region_validation: true,
      },
      tenantConfig: false,
      readSecret: () => Promise.resolve(`[default]\naws_access_key_id=AKID${account}\naws_secret_access_key=test`),
      peers: () => Promise.resolve([]),
      assertLeader() {},
      signal: new AbortController().signal,
    });
  }
}

async function unlessInProgress<T>(work: Promise<T>) {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof InProgress) return undefined;
    throw error;
  }
}
