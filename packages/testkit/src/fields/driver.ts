/** Drives a kind's mapper straight against the AWS stand-in. With no Kubernetes, a life takes milliseconds. */
import { randomBytes } from "node:crypto";
import { AwsConnector } from "@hawser/aws";
import { type BoundKind, type Family, managedKind, ParentLocks } from "@hawser/binding";
import {
  type Applied,
  blocksAt,
  type Comparison,
  createMetrics,
  InProgress,
  type Observation,
  parseOptions,
  pickBy,
  valueAt,
} from "@hawser/runtime";
import type { AwsStandIn } from "@hawser/sandbox";
import { boundKindOf } from "../support/families.ts";

const MAX_PASSES = 12;
const host = { metrics: createMetrics(), options: parseOptions([], {}) };
let accounts = 0;

/** One AWS account, and the objects made in it so far. */
export class Account {
  readonly id = String(200_000_000_000 + ++accounts);
  readonly aws: AwsStandIn;
  readonly connector: AwsConnector;
  readonly #made: Driver[] = [];

  constructor(aws: AwsStandIn, family: Family) {
    this.aws = aws;
    this.connector = new AwsConnector({ service: family.name, sdk: family.sdk });
  }

  get writes() {
    return this.aws.calls.filter(({ account, mutating }) => account === this.id && mutating);
  }

  async createAll(manifests: any[]) {
    for (const manifest of manifests.filter(boundKindOf)) {
      const driver = new Driver(this, manifest);
      await driver.create({ ...manifest.spec.initProvider, ...manifest.spec.forProvider });
      this.#made.push(driver);
    }
  }

  named(kind: string, name: string) {
    const driver = this.#made.find(({ manifest }) => manifest.kind === kind && manifest.metadata.name === name);
    if (!driver) throw new Error(`the example has no ${kind} ${name}`);
    return driver;
  }

  close() {
    this.connector.close();
    this.aws.forget(this.id);
  }
}

export class Driver {
  readonly manifest: any;
  readonly #account: Account;
  readonly #bound: BoundKind;
  #forProvider: any;
  #applied: Applied = {};
  #now: string | undefined;
  observed: Observation | undefined;

  constructor(account: Account, manifest) {
    this.#account = account;
    this.manifest = manifest;
    this.#bound = boundKindOf(manifest)!;
  }

  get forProvider() {
    return this.#forProvider;
  }

  get #kind() {
    return managedKind(this.#bound, this.#account.connector, host, new ParentLocks());
  }

  /** Resolves to what Hawser said against the spec, if anything. Throws what AWS said against it. */
  async create(forProvider) {
    const { problems, notices } = this.#kind.check(this.#take(forProvider));
    if (problems.length > 0) return problems;
    const plan = (await this.#connect()).planCreate(this.#desired, randomBytes(16).toString("hex"), this.#naming);
    const { id } = await plan.send();
    this.#applied = plan.applied;
    this.observed = await (await this.#connect()).read(plan.place, id);
    return [...notices, ...(await this.#converge(true))];
  }

  async change(forProvider) {
    const { problems, notices } = this.#kind.check(this.#take(forProvider));
    return problems.length > 0 ? problems : [...notices, ...(await this.#converge(false))];
  }

  async delete() {
    const external = await this.#connect();
    await external.delete((await external.read(this.observed!.place, this.observed!.id))!);
  }

  /** Passes until one finds nothing to do, which is what quiet means. */
  async #converge(creating: boolean): Promise<string[]> {
    const sent = new Set<string>();
    let finished = true;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const external = await this.#connect();
      const observed = (this.observed = await external.read(this.observed!.place, this.observed!.id))!;
      const basis = { desired: this.#desired, applied: this.#applied, creating };
      const { changes, revised, refusals, notices, applied, lateInit } = external.compare(observed, basis);
      this.#applied = applied;
      const wanted = [...changes.map(({ field }) => field), ...revised].join();
      if (sent.has(wanted)) throw new Error(`${wanted} still differs after it was sent`);
      try {
        if (revised.length > 0) {
          const plan = external.planCreate(basis.desired, randomBytes(16).toString("hex"), { replacing: observed });
          [this.observed, this.#applied] = [{ ...observed, ...(await plan.send()) }, plan.applied];
        } else if (changes.length > 0) {
          await external.update(observed, basis, changes);
          this.#applied = pickBy(
            Object.assign(applied, ...changes.map((change) => change.applied)),
            (entry: unknown) => entry !== undefined,
          );
          finished = false;
        } else if (!finished) {
          await external.finishUpdate(observed, basis);
          finished = true;
        } else {
          this.#expectLateInitToBeQuiet(external, observed, lateInit);
          return [...refusals, ...notices];
        }
        if (wanted) sent.add(wanted);
      } catch (error) {
        if (!(error instanceof InProgress)) throw error;
      }
    }
    throw new Error(`not at rest after ${MAX_PASSES} passes`);
  }

  #expectLateInitToBeQuiet(external, observed: Observation, lateInit: object) {
    const desired = { ...this.#desired, forProvider: { ...lateInit, ...this.#forProvider } };
    const { changes, revised }: Comparison = external.compare(observed, {
      desired,
      applied: this.#applied,
      creating: false,
    });
    if (changes.length + revised.length > 0)
      throw new Error(`late initialisation causes ${JSON.stringify([changes, revised])}`);
  }

  get #naming() {
    const { annotations, name } = this.manifest.metadata;
    return this.#bound.table.recovery === "name" ? { name: annotations?.["crossplane.io/external-name"] ?? name } : {};
  }

  /** A Secret's value is made of its name, so naming another Secret changes the password. */
  get #desired() {
    const secrets = this.#bound.table.secrets.flatMap(({ path, itemKey, publishAs }) =>
      blocksAt(this.#forProvider, path.slice(0, -1)).flatMap(({ block, at }) => {
        const [name, ref] = [path.at(-1)!, block[`${path.at(-1)}SecretRef`] as any];
        const id = [...(itemKey ? [...at.slice(0, -1), block[itemKey]] : at), name].join(".");
        const value = `password-of-${ref?.name}`;
        return ref ? [{ id, at: [...at, name], value, fingerprint: value, publishAs, initialOnly: false }] : [];
      }),
    );
    return { forProvider: this.#forProvider, initProvider: {}, secrets };
  }

  #take(forProvider) {
    const fill = (_all, kind?: string, name = "", field = "") =>
      kind
        ? String(this.#account.named(kind, name).observed!.atProvider[field])
        : (this.#now ??= new Date().toISOString());
    this.#forProvider = JSON.parse(JSON.stringify(forProvider).replace(/\{\{(?:now|(\w+)\/(\S+) (\w+))\}\}/g, fill));
    for (const { path, ref, many, target, from, prefix = "" } of this.#bound.table.references) {
      for (const { block } of blocksAt(this.#forProvider, path.slice(0, -1)).filter(({ block }) => block[ref])) {
        const values = [block[ref]].flat().map(({ name }: any) => {
          const other = this.#account.named(target.kind, name);
          const object = { spec: { forProvider: other.#forProvider }, status: other.observed };
          return prefix + String(from ? valueAt(object, from) : other.observed!.externalName);
        });
        block[path.at(-1)!] ??= many ? values : values[0];
      }
    }
    return this.#desired;
  }

  #connect() {
    const { id, aws } = this.#account;
    return this.#kind.connect({
      object: { ...this.manifest, spec: { forProvider: this.#forProvider }, status: this.observed },
      place: this.observed?.place,
      config: {
        credentials: { source: "Secret", secretRef: { name: "aws", namespace: "default", key: "ini" } },
        endpoint: { url: { type: "Static", static: aws.endpoint } },
      },
      tenantConfig: false,
      readSecret: () => Promise.resolve(`[default]\naws_access_key_id=AKID${id}\naws_secret_access_key=test`),
      peers: () => Promise.resolve([]),
      assertLeader() {},
      signal: new AbortController().signal,
    });
  }
}
