/** Which documented limit, if any, explains a write to a resource that the writer does not hold. */
import { peerRecord } from "@hawser/runtime";
import type { CloudResource } from "../world/cloud.ts";
import type { LandedWrite } from "../world/door.ts";
import { MODELS } from "../world/models.ts";
import { isSameName, type Life, passesForOwn } from "./ledger.ts";
import { LAST_LOOK_MS, type Limit } from "./limits.ts";
import type { Run } from "./run.ts";

export function limitAgainstHolder(
  run: Run,
  holder: Life,
  { call, at }: LandedWrite,
  resource: CloudResource,
  life: Life,
): Limit | undefined {
  const lastLook = call.sentAt - LAST_LOOK_MS;
  const heldUntil = life.held.get(resource);
  // An object that was let go is another life with the same UID.
  const selves = run.ledger.lives.filter(({ object }) => object.metadata.uid === life.object.metadata.uid);
  // An object that deletes its resource keeps the name until its requests have landed. Any other may not.
  const hasLetGo =
    selves.some(({ abandonedAt }) => abandonedAt >= lastLook) ||
    (resource.createdAt >= lastLook && (life.deletedAt === undefined || resource.createdBy === "hand"));
  const isLateCreate = call.operation === "create" && at > call.sentAt + LAST_LOOK_MS;
  if (hasLetGo || isLateCreate || (heldUntil ?? -Infinity) >= lastLook) return "request-already-sent";
  const isJustRestored = call.sentAt - (life.restoredAt ?? -Infinity) <= run.history.watchLagMs + LAST_LOOK_MS;
  if (isJustRestored) return "restored-beside-another-record";
  return limitBetween(run, life, holder, resource);
}

export function limitAgainstStranger(
  run: Run,
  { call }: LandedWrite,
  resource: CloudResource,
  life: Life,
  isNamesake: boolean,
): Limit | undefined {
  const { reportsIncarnation } = MODELS[resource.kind];
  if (resource.createdAt >= call.sentAt - LAST_LOOK_MS) return "request-already-sent";
  if (passesForOwn(life, resource)) return "stranger-in-place-of-lost-create";
  if (isNamesake && !reportsIncarnation && !life.knowsDeleted) return "namesake-without-incarnation";
  return run.limitOf(life);
}

/** Why an object may take another's resource for its own. */
export function limitBetween(run: Run, life: Life, holder: Life, resource: CloudResource): Limit | undefined {
  const { recovery, reportsIncarnation } = MODELS[resource.kind];
  // Of two intents for one name the later gives way, unless a crash leaves nobody who knows which that was.
  const isOrderLost =
    !holder.recorded.has(resource) && life.doubts.some(({ from }) => run.crashedNear(from, LAST_LOOK_MS));
  // Each lost a create of one natural key or name, and the resource cannot show whose it is.
  const isTie = (recovery === "key" || isOrderLost) && passesForOwn(life, resource) && passesForOwn(holder, resource);
  if (isTie) return "stranger-in-place-of-lost-create";
  const hadNamesake = [...life.held.keys()].some((each) => each !== resource && isSameName(each, resource));
  if (life.restoredAt !== undefined && hadNamesake && !reportsIncarnation) return "namesake-without-incarnation";
  const { created = -Infinity, adopted = created } = peerRecord(life.object) ?? {};
  const isAsOneCameBack = Math.abs(adopted - (holder.restoredAt ?? Infinity)) <= LAST_LOOK_MS;
  const areBothBack = (holder.rebornAt ?? -Infinity) >= (life.restoredAt ?? Infinity) - 1000;
  if (isAsOneCameBack || areBothBack) return "restored-beside-another-record";
  // Only the holder's own provider remembers a record that was lost before the status had it.
  const sinceReplace = adopted - (holder.unmirroredAt ?? Infinity);
  if (sinceReplace >= 0 && sinceReplace <= run.history.watchLagMs + LAST_LOOK_MS) return "replaced-before-status";
  return run.limitOf(life) ?? run.limitOf(holder);
}
