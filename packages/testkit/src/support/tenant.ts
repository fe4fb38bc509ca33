import { AwsConnector } from "@hawser/aws";
import { serviceOf } from "@hawser/binding";
import { EVENTS, keyOf, SECRETS } from "@hawser/kube";
import { ANNOTATIONS, conditionOf, isTrue, mergePatchOf, readRecord } from "@hawser/runtime";
import type { Call } from "@hawser/sandbox";
import { boundKindOf, isKubeSecret, loadFamily, sdkPackageOf } from "./families.ts";
import { until, type World } from "./world.ts";

export const TENANT_LABEL = "test.hawser.dev/tenant";
export const SECRET_ACCESS_KEY = "not-a-real-secret-access-key";

let tenants = 0;

export const externalNameOf = (object): string => object.metadata.annotations?.[ANNOTATIONS.externalName];
export const recordOf = (object) => readRecord(object).own ?? {};
/** The status gets its copy of the record one write later. An earlier release, which records fixtures, keeps none. */
const statusTrails = ({ metadata, status }) =>
  status?.record !== undefined && status.record !== metadata.annotations?.[ANNOTATIONS.record];
/** A create or update can end one pass before the one that publishes its password and takes it out of the record. */
const passwordTrails = (object) =>
  recordOf(object).deferred !== undefined &&
  !conditionOf(object, "PendingChanges")?.message?.includes("does not work yet");

/** Ready and Synced for its latest spec, with no operation under way. */
export function isSettled(object): boolean {
  const { attempt, creating, updating, twinSearch, issued } = recordOf(object);
  // The record is written before the status, whose Ready message may still say what was waited for.
  const caughtUp =
    object.status?.observedGeneration === object.metadata.generation &&
    !statusTrails(object) &&
    !passwordTrails(object) &&
    !conditionOf(object, "Ready")?.message;
  return (
    caughtUp &&
    isTrue(object, "Ready") &&
    isTrue(object, "Synced") &&
    !(attempt ?? creating ?? updating ?? twinSearch ?? issued?.digest)
  );
}

const versionOf = (object) => BigInt(object.metadata.resourceVersion);

interface TenantOptions {
  namespaced?: boolean;
  /** Merged into the ProviderConfig's spec. */
  config?: (account: string) => object;
  name?: string;
  /** Tenants that share an account also share their calls and inventory. */
  account?: string;
}

/** An AWS account, a namespace and a ProviderConfig of one test's own, so that many can share a world. */
export class Tenant {
  readonly world: World;
  readonly namespaced: boolean;
  readonly name: string;
  readonly account: string;
  /** The version of each object that we last wrote, which the watch must reach before it is believed. */
  readonly #written = new Map<string, bigint>();

  private constructor(world: World, { namespaced = false, name, account }: TenantOptions) {
    tenants++;
    this.world = world;
    this.namespaced = namespaced;
    this.name = name ?? `t${tenants}`;
    this.account = account ?? String(100_000_000_000 + tenants);
  }

  static async open(world: World, options: TenantOptions = {}) {
    const tenant = new Tenant(world, options);
    const { name, account, namespaced } = tenant;
    const labels = { [TENANT_LABEL]: name };
    await world.sandbox.apply<any>([
      { apiVersion: "v1", kind: "Namespace", metadata: { name } },
      { apiVersion: "v1", kind: "Secret", metadata: { name: "aws", namespace: name }, stringData: { ini: tenant.ini } },
      {
        apiVersion: namespaced ? "aws.m.upbound.io/v1beta1" : "aws.upbound.io/v1beta1",
        kind: "ProviderConfig",
        metadata: { name, labels, ...(namespaced && { namespace: name }) },
        spec: { ...tenant.configSpec, ...options.config?.(account) },
      },
    ]);
    return tenant;
  }

  get ini() {
    return `[default]\naws_access_key_id = AKID${this.account}\naws_secret_access_key = ${SECRET_ACCESS_KEY}\n`;
  }

  get configSpec() {
    return {
      credentials: { source: "Secret" as const, secretRef: { namespace: this.name, name: "aws", key: "ini" } },
      endpoint: { url: { type: "Static" as const, static: this.world.aws.endpoint } },
    };
  }

  /**
   * A cluster-scoped manifest as this tenant's own: in its namespace, or under a name with its suffix, and with its
   * refs, selectors, Secrets and config moved along.
   */
  own(manifest): any {
    const object = structuredClone(manifest);
    const { metadata } = object;
    metadata.labels = { ...metadata.labels, [TENANT_LABEL]: this.name };
    if (isKubeSecret(object)) return { ...object, metadata: { ...metadata, namespace: this.name } };
    if (this.namespaced) {
      const version = boundKindOf(object)?.table.versions.namespaced ?? "v1beta1";
      object.apiVersion = `${object.apiVersion.split(".")[0]}.aws.m.upbound.io/${version}`;
      metadata.namespace = this.name;
    } else metadata.name = this.#objectName(metadata.name);
    object.spec = this.#ownRefs(object.spec ?? {}, "spec");
    object.spec.providerConfigRef = { name: this.name, ...(this.namespaced && { kind: "ProviderConfig" }) };
    return object;
  }

  #objectName(name: string) {
    return this.namespaced ? name : `${name}-${this.name}`;
  }

  #ownRefs(value, key: string): any {
    if (Array.isArray(value)) return value.map((item) => this.#ownRefs(item, key));
    if (typeof value !== "object" || value === null) return value;
    if (/Secret(To)?Ref$/.test(key)) return { ...value, namespace: this.namespaced ? undefined : this.name };
    if (/Refs?$/.test(key)) return { ...value, name: this.#objectName(value.name) };
    if (key.endsWith("Selector")) return { ...value, matchLabels: { ...value.matchLabels, [TENANT_LABEL]: this.name } };
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.#ownRefs(item, name)]));
  }

  /** Creates objects that `own` has prepared, and resolves to the last as stored. */
  async create(...objects): Promise<any> {
    let stored;
    for (const object of objects) {
      stored = this.#wrote(await this.world.client.create(await this.world.sandbox.resourceOf(object), object));
    }
    return stored;
  }

  /** Creates the manifests as this tenant's own, and resolves to them once the managed ones are Ready. */
  async launch(...manifests): Promise<any[]> {
    const objects = manifests.map((manifest) => this.own(manifest));
    await this.create(...objects);
    return Promise.all(objects.map((object) => (boundKindOf(object) ? this.ready(object) : Promise.resolve(object))));
  }

  async patch(object, patch: object): Promise<any> {
    return this.#wrote(await this.world.client.mergePatch(await this.world.resourceOf(object), object.metadata, patch));
  }

  /** Merges into forProvider; null removes a field. */
  edit(object, forProvider: object) {
    return this.patch(object, { spec: { forProvider: this.#ownRefs(forProvider, "forProvider") } });
  }

  annotate(object, annotations: Record<string, string | null>) {
    return this.patch(object, { metadata: { annotations } });
  }

  async get(object): Promise<any> {
    return this.world.client.get(await this.world.resourceOf(object), object.metadata);
  }

  async delete(object) {
    await this.world.client.delete(await this.world.resourceOf(object), object.metadata);
  }

  /** Deletes the objects, and waits until they are gone. */
  async remove(...objects) {
    for (const object of objects) await this.delete(object);
    for (const object of objects) await this.gone(object);
  }

  /** Deletes the object and leaves its resource. */
  async orphan(object) {
    await this.patch(object, { spec: { managementPolicies: ["Observe"] } });
    await this.remove(object);
  }

  async gone(object) {
    let last;
    const isGone = async () => !(last = await this.world.view(object)) && !(await this.get(object));
    await until(() => `${object.kind} ${object.metadata.name} to go: ${describe(last)}`, isGone);
  }

  /** Resolves to the object once `holds` is true of it, as it is now or later. */
  async when(object, what: string, holds: (current) => unknown): Promise<any> {
    // AWS can hear of an update before the watch does, which then still shows the Ready object from before it.
    const stored = await this.get(object);
    const notBefore = stored ? versionOf(stored) : 0n;
    let current;
    const check = async () => {
      current = await this.world.view(object);
      return this.#isCurrent(current) && versionOf(current) >= notBefore && holds(current) && current;
    };
    return until(() => `${object.kind} ${object.metadata.name} ${what}: ${describe(current)}`, check);
  }

  isReady(object) {
    return Boolean(this.#isCurrent(object)) && isSettled(object);
  }

  ready(object) {
    return this.when(object, "to be Ready", (current) => this.isReady(current));
  }

  /** Resolves to the condition once its reason or message matches. */
  async says(object, type: string, pattern: RegExp) {
    const found = await this.when(object, `to say ${String(pattern)} in ${type}`, (current) => {
      const condition = conditionOf(current, type);
      return condition && pattern.test(`${condition.reason}: ${condition.message ?? ""}`);
    });
    return conditionOf(found, type)!;
  }

  /** The decoded keys of a Secret in this tenant's namespace. */
  async secret(name: string): Promise<Record<string, string> | undefined> {
    const secret = await this.world.client.get<any>(SECRETS, { namespace: this.name, name });
    const entries = Object.entries<string>(secret?.data ?? {});
    return secret && Object.fromEntries(entries.map(([key, value]) => [key, Buffer.from(value, "base64").toString()]));
  }

  async setSecret(name: string, stringData: Record<string, string>) {
    await this.world.sandbox.apply<any>([
      { apiVersion: "v1", kind: "Secret", metadata: { name, namespace: this.name }, stringData },
    ]);
  }

  events(object): Promise<any[]> {
    const { name, namespace = "default" } = object.metadata;
    const fieldSelector = `involvedObject.name=${name},involvedObject.kind=${object.kind}`;
    return this.world.client.list(EVENTS, { namespace, fieldSelector });
  }

  get calls(): Call[] {
    return this.world.aws.calls.filter(({ account }) => account === this.account);
  }

  /** Mutating calls, accepted or not. */
  get writes(): Call[] {
    return this.calls.filter(({ mutating }) => mutating);
  }

  accepted(...operations: string[]): Call[] {
    return this.writes.filter(({ accepted, operation }) => accepted && operations.includes(operation));
  }

  /** The resources in this tenant's account, of one kind or of all. */
  inventory(of?: { apiVersion: string; kind: string }) {
    const all = this.world.aws.inventory({ account: this.account });
    return all.filter(({ service, kind }) => !of || (kind === of.kind && of.apiVersion.startsWith(`${service}.`)));
  }

  /** Calls AWS behind the provider's back. */
  async outside(service: string, operation: string, input: object, region = "us-east-1"): Promise<any> {
    const family = await loadFamily(service);
    const commands = { [operation]: (await import(await sdkPackageOf(service, operation)))[`${operation}Command`] };
    const connector = new AwsConnector({ ...serviceOf(family), sdk: { ...family.sdk, commands } });
    try {
      const session = await connector.connect({
        spec: this.configSpec,
        region,
        readSecret: () => Promise.resolve(this.ini),
      });
      return await session.call(operation, input, { repeatable: false });
    } finally {
      connector.close();
    }
  }

  /** Makes the provider look at the object `times` times, and resolves to what it wrote meanwhile: nothing, if quiet. */
  async writesOver(object, times = 3) {
    const awsBefore = this.writes.length;
    const before = await this.when(object, "to have a copy of its record", (current) => !statusTrails(current));
    const { table, config } = boundKindOf(object)!;
    // A read hook may find the resource with other calls.
    const polls = [table.read.name, table.list?.name, ...((config.hooks?.read && config.uses) ?? [])];
    const isRead = ({ operation, mutating }: Call) => !mutating && polls.includes(operation);
    const reads = () => this.calls.filter(isRead).length;
    // Other objects of the tenant may use the same read, and a pass may end without one, so both are counted.
    const passes = () => this.world.passes.over(object);
    const [readsBefore, passesBefore] = [reads(), passes()];
    const polled = (count: number) => reads() >= readsBefore + count && passes() >= passesBefore + count;
    // An event follows the status that it tells of, so the last pass's may come after we begin.
    await until(`a poll of ${object.kind}`, () => polled(1));
    const eventsBefore = await this.events(object);
    await until(`${times} polls of ${object.kind}`, () => polled(times));
    const after = await this.get(object);
    this.world.watched.set(after.metadata.uid, { tenant: this, object: after });
    return [
      ...this.writes.slice(awsBefore).map(({ operation, input }) => `${operation} ${JSON.stringify(input)}`),
      ...(after.metadata.resourceVersion === before.metadata.resourceVersion
        ? []
        : [`object: ${JSON.stringify(mergePatchOf(before, after))}`]),
      ...(await this.events(object)).slice(eventsBefore.length).map(({ message }) => `event: ${message}`),
    ];
  }

  #isCurrent(object) {
    return object && versionOf(object) >= (this.#written.get(this.#key(object)) ?? 0n);
  }

  #key(object) {
    return `${object.apiVersion.split("/")[0]} ${object.kind} ${keyOf(object.metadata)}`;
  }

  #wrote(object) {
    this.#written.set(this.#key(object), versionOf(object));
    return object;
  }
}

function describe(object) {
  if (!object) return "it does not exist";
  const conditions = (object.status?.conditions ?? []).map(
    (c) => `${c.type}=${c.status} ${c.reason} ${c.message ?? ""}`,
  );
  return `${conditions.join(" | ")} ${object.metadata.annotations?.[ANNOTATIONS.record] ?? "(no record)"}`;
}
