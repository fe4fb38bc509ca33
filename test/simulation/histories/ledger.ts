/** Who holds what, by the order in which things really happened. It shares no code with the provider's rules. */
import { SECRETS } from "@hawser/kube";
import { ANNOTATIONS, conditionOf, FINALIZER, type ManagedObject, peerRecord } from "@hawser/runtime";
import type { Change } from "@hawser/testkit/memory-cluster";
import type { CloudResource } from "../world/cloud.ts";
import { MODELS } from "../world/models.ts";
import { ACCOUNTS, type World } from "../world/world.ts";
import { LAST_LOOK_MS, type Limit } from "./limits.ts";

/** An object as a person thinks of it, which a restore from backup gives a new UID and does not end. */
export interface Life {
  object: ManagedObject;
  /** When it appeared, and when it last became able to write. */
  since: number;
  gone: boolean;
  /** Each resource that it has held, and until when. */
  held: Map<CloudResource, number>;
  /** Those that its own record has named. */
  recorded: Set<CloudResource>;
  /** When a person last said that its resource should outlive it, or let go of it. */
  abandonedAt: number;
  /** When its policies last allowed it to delete. */
  couldDeleteAt: number;
  /** Limits that it has run into, which explain what it does from then on. */
  limit?: Limit | undefined;
  /** Each time during which it did not know what a create of its had made, or might yet make. */
  doubts: { from: number; until: number }[];
  /** The keyed resources that it has said differ from what it sent. */
  disowned: Set<string>;
  /** When it was deleted, and whether it has stored that the cloud accepted its delete. */
  deletedAt?: number;
  knowsDeleted?: boolean;
  /** When it was replaced before its status had the record. Only a provider's memory then has it. */
  unmirroredAt?: number;
  /** When it came back from a backup made at that moment, and from an older one. */
  rebornAt?: number;
  restoredAt?: number;
  /** A stranger's resource that it took for what its lost create made. */
  mistook?: CloudResource;
  /** What it made in place of a resource that vanished. */
  recreated?: CloudResource;
}

/** The create that made a resource. */
export interface Origin {
  maker: Life;
  sentAt: number;
}

export const isObserver = ({ spec }: ManagedObject) =>
  spec.managementPolicies?.length === 1 && spec.managementPolicies[0] === "Observe";
export const mayDelete = ({ spec }: ManagedObject) => spec.managementPolicies?.includes("*") ?? true;
export const accountOf = ({ spec }: ManagedObject) => ACCOUNTS[spec.providerConfigRef!.name as keyof typeof ACCOUNTS];
export const nameOf = ({ metadata }: ManagedObject) => `${metadata.namespace ?? ""}/${metadata.name}`;

export class Ledger {
  readonly lives: Life[] = [];
  readonly holders = new Map<CloudResource, Life>();
  readonly origins = new Map<CloudResource, Origin>();
  /** Resources that have been some object's own, as against twins. */
  readonly wasRecorded = new Set<CloudResource>();
  /** Resources that were written to within a limit, which their holder sees only at its next poll. */
  readonly disturbed = new Map<CloudResource, Limit>();
  readonly closedNamespaces = new Set<string>();
  readonly chosenPasswords = new Set<string>();
  /** Passwords that a person took out of their Secret. */
  readonly destroyedPasswords = new Set<string>();
  readonly #world: World;
  readonly #byUid = new Map<string, Life>();
  /** The life that the next new object carries on. */
  #continuing: Life | undefined;
  #backup: Map<CloudResource, number> | undefined;

  constructor(world: World) {
    this.#world = world;
    world.store.onChange((change) => {
      if (change.resource.kind === world.kind) this.#objectChanged(change);
      else if (change.resource.kind === SECRETS.kind) this.#secretChanged(change);
    });
  }

  lifeOf(uid: string | undefined): Life | undefined {
    return this.#byUid.get(uid ?? "");
  }

  /** The latest resource with the id in the object's record, unless the record says which. */
  recordedBy(object: ManagedObject): CloudResource | undefined {
    const { id, place, incarnation, account = accountOf(object) } = peerRecord(object) ?? {};
    return this.#world.cloud.resources.findLast(
      (each) =>
        each.id === id &&
        each.region === place?.region &&
        each.account === account &&
        String(each.serial) === (incarnation ?? String(each.serial)),
    );
  }

  take(life: Life, resource: CloudResource): void {
    this.holders.set(resource, life);
    life.held.set(resource, Infinity);
  }

  letGo(object: ManagedObject): void {
    const life = this.lifeOf(object.metadata.uid)!;
    this.#release(life);
    life.abandonedAt = Date.now();
    if (peerRecord(object)?.attempt) life.limit = "let-go-mid-create";
    // From here on it is a new object with the same name.
    life.gone = true;
    this.#begin(object).limit = life.limit;
  }

  replaced(before: ManagedObject): void {
    const life = this.lifeOf(before.metadata.uid)!;
    const record = before.metadata.annotations?.[ANNOTATIONS.record];
    if (record !== undefined && record !== before.status?.record) life.unmirroredAt = Date.now();
  }

  backedUp(object: ManagedObject): void {
    this.#backup = new Map(this.lifeOf(object.metadata.uid)!.held);
  }

  restoring(object: ManagedObject, restore: () => void): void {
    const life = (this.#continuing = this.lifeOf(object.metadata.uid)!);
    life.rebornAt = Date.now();
    // The status had the only copy, and a backup has no status.
    if (!peerRecord(object) && (life.held.size > 0 || life.doubts.length > 0)) life.limit = "backup-mid-operation";
    restore();
    this.#continuing = undefined;
  }

  restoringOld(backup: ManagedObject, restore: () => ManagedObject | object): void {
    const life = this.lifeOf((restore() as ManagedObject).metadata.uid)!;
    life.restoredAt = Date.now();
    for (const resource of this.#backup?.keys() ?? []) if (!life.held.has(resource)) life.held.set(resource, -Infinity);
    const { attempt, id, claim } = peerRecord(backup) ?? {};
    if (attempt ?? claim?.bidding ?? (id === undefined && this.#backup!.size > 0)) life.limit = "backup-mid-operation";
  }

  destroyed(password: string | undefined): void {
    if (password !== undefined) this.destroyedPasswords.add(password);
  }

  #begin(object: ManagedObject): Life {
    const life = {
      object,
      since: Date.now(),
      gone: false,
      held: new Map(),
      recorded: new Set<CloudResource>(),
      abandonedAt: -Infinity,
      couldDeleteAt: -Infinity,
      doubts: [],
      disowned: new Set<string>(),
    };
    this.lives.push(life);
    this.#byUid.set(object.metadata.uid!, life);
    return life;
  }

  #objectChanged({ type, object: changed, previous, by }: Change): void {
    const object = changed as ManagedObject;
    if (this.#continuing) {
      this.#continuing.object = object;
      this.#byUid.set(object.metadata.uid!, this.#continuing);
      return;
    }
    const life = this.lifeOf(object.metadata.uid) ?? this.#begin(object);
    const recorded = this.recordedBy(object);
    if (recorded) for (const known of [this.wasRecorded, life.recorded]) known.add(recorded);
    if (life.gone) return;
    if (object.metadata.deletionTimestamp) life.deletedAt ??= Date.now();
    noteKnowledge(life, object);
    if (isObserver(life.object) && !isObserver(object)) life.since = Date.now();
    if (mayDelete(life.object) || mayDelete(object)) life.couldDeleteAt = Date.now();
    life.object = object;
    if (!mayDelete(object)) life.abandonedAt = Date.now();

    const isReleased =
      type === "DELETED" || (object.metadata.deletionTimestamp && !object.metadata.finalizers?.includes(FINALIZER));
    if (isReleased) {
      // A provider takes the finalizer off a deleted object. Anything else means that it never saw the deletion.
      const wasSeen = previous?.metadata.deletionTimestamp && previous.metadata.finalizers?.includes(FINALIZER);
      if (!wasSeen || by === "admin") life.limit ??= "deleted-without-finalizer";
      life.gone = true;
    }
    const record = peerRecord(object);
    const hasYielded = life.restoredAt !== undefined && record?.id === undefined && record?.claim !== undefined;
    if (life.gone || isObserver(object) || hasYielded) {
      this.#release(life);
      return;
    }
    const resource = record?.observing ? undefined : recorded;
    // A twin or an old revision is free for others to take.
    if (resource && resource.id !== (previous && peerRecord(previous as ManagedObject)?.id)) {
      for (const other of life.held.keys()) if (!isSameName(other, resource)) this.#release(life, other);
    }
    if (!resource || this.holders.get(resource) === life) return;
    // A namesake of what it held is not taken by merely having the same id.
    const isNamesake = [...life.held.keys()].some((each) => each !== resource && isSameName(each, resource));
    const isAdoptedAnew = record?.adopted !== peerRecord((previous ?? object) as ManagedObject)?.adopted;
    if (this.holders.has(resource) || (isNamesake && !isAdoptedAnew)) return;
    const isMistaken =
      record?.created !== undefined && this.origins.get(resource)?.maker !== life && resource.kind !== "Setting";
    if (isMistaken && passesForOwn(life, resource)) life.mistook = resource;
    else if (isMistaken && resource.createdBy === "hand") return;
    this.take(life, resource);
  }

  #release(life: Life, only?: CloudResource): void {
    for (const [resource, until] of life.held) {
      if (until !== Infinity || resource !== (only ?? resource)) continue;
      life.held.set(resource, Date.now());
      if (this.holders.get(resource) === life) this.holders.delete(resource);
    }
  }

  #secretChanged({ type, object, by }: Change): void {
    const values = Object.values<string>(object.data ?? {}).map((value) => Buffer.from(value, "base64").toString());
    if (type === "DELETED" && by === "namespace-controller") for (const value of values) this.destroyed(value);
    // A password that the provider has put back is the provider's to keep again.
    else if (type !== "DELETED" && by.startsWith("replica") && !object.metadata.name.endsWith("-connection")) {
      for (const value of values) this.destroyedPasswords.delete(value);
    }
  }
}

function noteKnowledge(life: Life, object: ManagedObject): void {
  const { attempt, twinSearch, deleting } = peerRecord(object) ?? {};
  if (deleting?.accepted) life.knowsDeleted = true;
  const open = life.doubts.find(({ until }) => until === Infinity);
  if (!open && (attempt ?? twinSearch)) life.doubts.push({ from: Date.now(), until: Infinity });
  if (open && !(attempt ?? twinSearch) && peerRecord(object)) open.until = Date.now();
  const disowned = /creation result: (\S+) has taken/.exec(conditionOf(object, "Synced")?.message ?? "")?.[1];
  if (disowned) life.disowned.add(disowned);
}

/** Whether the resource showed up while a create of the object's was unaccounted for, and nothing tells them apart. */
export function passesForOwn({ doubts, disowned }: Life, resource: CloudResource): boolean {
  if (MODELS[resource.kind].recovery === "token" || disowned.has(resource.id)) return false;
  return doubts.some(({ from, until }) => resource.visibleAt >= from - LAST_LOOK_MS && resource.createdAt <= until);
}

export const isSameName = (a: CloudResource, b: CloudResource) =>
  a.id === b.id && a.region === b.region && a.account === b.account;
