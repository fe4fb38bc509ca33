/** What the providers would do on the deletion of objects, by a dry run of each one's own pass. */
import type { BoundKind } from "@hawser/binding";
import { ANNOTATIONS, asText, type DeletePreview, type DryRun, dryRun, FINALIZER, pickBy } from "@hawser/runtime";
import { type ManagedObject, type Observation, peerRecord, type Relative, timestamp } from "@hawser/runtime";
import type { ManagedKind, Surroundings } from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";
import type { AwsReader } from "../aws/reader.ts";
import { labelOf } from "./identity.ts";
import type { Stored } from "./inventory.ts";
import { reworded, unlistedNotes } from "./judge.ts";
import type { Objects } from "./objects.ts";
import type { Removal } from "./removals.ts";
import type { ObjectPlan } from "./result.ts";
import { PlannedSurroundings } from "./surroundings.ts";

export interface Fate {
  removal: Removal;
  /** Every name of its resource, in lower case. */
  names: string[];
  action: "delete" | "release" | "refuse" | "wait" | "error";
  /** Why the resource is not deleted, or not yet. */
  reason?: string;
  /** The resource, if the pass found it to be the object's own. */
  observed?: Observation | undefined;
  /** For a deletion that waits, how it would go afterwards. */
  preview?: DeletePreview | undefined;
  /** The object has no resource that it could hand to another. */
  holdsNothing?: boolean;
  notes: string[];
}

type Verdict = Omit<Fate, "removal" | "names" | "notes">;

/** Leaves `objects` as they would be once the providers have done what they can. */
export async function planDeletions(removals: readonly Removal[], objects: Objects, aws: AwsReader): Promise<Fate[]> {
  const places = removals.flatMap(({ family, object }) => {
    const place = peerRecord(object)?.place;
    return place ? [{ family, region: place.region ?? "" }] : [];
  });
  await aws.checkAccess(places);
  for (const { object } of removals) objects.replaceStored(object, deleting(object));
  const kinds = new Map<BoundKind, Promise<ManagedKind>>();
  const judged = removals.map(async (removal) => {
    const kind = await remembered(kinds, removal.kind, () => aws.kind(removal.family, removal.kind));
    return fateOf(removal, kind, objects, aws);
  });
  const fates = await Promise.all(judged);
  settleWaits(fates);
  noteSharedSnapshots(fates);
  for (const { action, removal } of fates) {
    if (action === "delete" || action === "release") objects.replaceStored(removal.object, undefined);
  }
  return fates;
}

function deleting(object: ManagedObject): ManagedObject {
  return { ...object, metadata: { deletionTimestamp: timestamp(Date.now()), ...object.metadata } };
}

async function fateOf(removal: Removal, kind: ManagedKind, objects: Objects, aws: AwsReader): Promise<Fate> {
  const planned = new PlannedSurroundings(removal, objects, ({ object }) =>
    Promise.resolve({ object, pending: false }),
  );
  const surroundings: Surroundings = {
    get: (type, key) => planned.get(type, key),
    select: (type, query) => planned.select(type, query),
    all: (type) => planned.all(type),
    lookUp: (type, index, keys) => planned.lookUp(type, index, keys),
    // No Secret bears on a delete, so the user need not be allowed to read any.
    secret: () => Promise.resolve(undefined),
  };
  const object = deleting(removal.object);
  const run = await dryRun(kind, object, surroundings, aws.settings);
  const verdict = verdictOf(run);
  if (verdict.action === "wait") {
    // A pass that has come as far as the resource was stopped by a successor, which may yet go.
    const alone = { ...surroundings, ...(run.observed && { lookUp: () => Promise.resolve([]) }) };
    verdict.preview = (await dryRun(kind, unhindered(object), alone, aws.settings)).deleted?.preview;
  }
  const notes = [...removal.notes, ...run.notices, ...(verdict.preview?.remarks ?? []), ...unlistedNotes(planned)];
  return { removal, names: namesOf(removal), observed: run.observed, ...verdict, notes };
}

/** The object once it is resumed, and other controllers have let it go. */
function unhindered(object: ManagedObject): ManagedObject {
  const { annotations = {}, finalizers = [] } = object.metadata;
  const metadata = {
    ...object.metadata,
    annotations: pickBy(annotations, (_value, key) => key !== ANNOTATIONS.paused),
    finalizers: finalizers.filter((name) => name === FINALIZER),
  };
  return { ...object, metadata };
}

function verdictOf(run: DryRun): Verdict {
  const { outcome, deleted } = run;
  if (outcome.is === "released") return { action: "release", ...whyReleased(run, outcome.why) };
  if (outcome.is === "paused") {
    return { action: "wait", reason: "the object is paused, so its resource is left in AWS until it is resumed" };
  }
  if (outcome.is === "failed") {
    const reason = reworded(outcome.message);
    if (run.unreadable || outcome.step === "observe") return { action: "error", reason };
    // Before the kind has its say, only another object's claim stops a delete.
    return { action: outcome.step === "delete" && !deleted ? "wait" : "refuse", reason };
  }
  if (deleted?.preview && !deleted.preview.kept) return { action: "delete", preview: deleted.preview };
  const waitsFor = outcome.is === "waiting" ? outcome.for : "its next pass";
  const isUnderWay = outcome.is === "waiting" && outcome.operation === "delete";
  return { action: isUnderWay ? "delete" : "wait", reason: `the provider waits for ${waitsFor}` };
}

function whyReleased(
  { object, deleted, holder }: DryRun,
  why: Extract<DryRun["outcome"], { is: "released" }>["why"],
): Pick<Verdict, "reason" | "holdsNothing"> {
  if (holder) return { reason: `the resource is left in AWS, since ${labelOf(holder)} holds it`, holdsNothing: true };
  switch (why) {
    case "policy": {
      const isOrphan = object.spec.deletionPolicy === "Orphan";
      const policy = isOrphan ? "deletionPolicy is Orphan" : "managementPolicies do not allow a delete";
      return { reason: `the resource is left in AWS, since ${policy}` };
    }
    case "never-held":
      return { reason: "the object holds no resource", holdsNothing: true };
    case "gone":
      return { reason: "AWS has no resource that is this object's", holdsNothing: true };
    case "replaced":
      return { reason: "its resource is gone, and the namesake made since is left in AWS", holdsNothing: true };
    case "left":
      if (deleted?.preview?.kept === "no-call") return { reason: "this kind leaves AWS as it is" };
      return { reason: `the resource is left in AWS${deleted ? ", as the spec asks" : ""}` };
  }
}

function namesOf({ kind: { config }, object }: Stored): string[] {
  const { id, name } = peerRecord(object) ?? {};
  const status = object.status?.atProvider ?? {};
  const key = config.externalName.uniqueBy ?? config.externalName.parameter ?? "";
  const given = object.metadata.annotations?.[ANNOTATIONS.externalName];
  const names = [id, name, given, status[config.arnField ?? "arn"], status[key] ?? object.spec.forProvider[key]];
  return names.flatMap((each) => asText(each)?.toLowerCase() ?? []);
}

/** Whether the plan deletes a resource that one of its deletions has to do with. */
function deletesRelative(fates: readonly Fate[], of: Fate, { kind, name }: Relative): boolean {
  return fates.some(({ action, removal, names, observed }) => {
    const { table, config } = removal.kind;
    if (action !== "delete" || removal.family !== of.removal.family) return false;
    if (table.kind !== kind && !config.sharesWith?.includes(kind)) return false;
    const isNear = name.startsWith("arn:") || observed?.place.region === of.observed?.place.region;
    return isNear && names.includes(name.toLowerCase());
  });
}

/** A delete that waits for other deletions goes through only if the plan has them all. */
function settleWaits(fates: Fate[]): void {
  for (let isSettled = false; !isSettled;) {
    isSettled = true;
    for (const fate of fates.filter(({ action }) => action === "delete")) {
      const { obstacle, wait } = fate.preview ?? {};
      const goes = (relative: Relative | undefined): boolean => !!relative && deletesRelative(fates, fate, relative);
      if (obstacle && !goes(obstacle.cause)) {
        Object.assign(fate, { action: "refuse", reason: obstacle.message, preview: undefined });
      } else if (wait && !wait.deletionOf.every(goes)) {
        Object.assign(fate, { action: "wait", reason: `the provider waits for ${wait.for}` });
      } else continue;
      isSettled = false;
    }
  }
}

/** A name that was copied along with a manifest, or that a Composition gives to all. */
function noteSharedSnapshots(fates: readonly Fate[]): void {
  const byName = new Map<string, Fate[]>();
  for (const fate of fates) {
    const { removal, observed, preview } = fate;
    if (fate.action !== "delete" || preview?.finalSnapshot === undefined) continue;
    const key = [removal.family.name, removal.object.kind, observed?.place.region, preview.finalSnapshot.toLowerCase()];
    remembered(byName, JSON.stringify(key), () => []).push(fate);
  }
  for (const sharing of [...byName.values()].filter(({ length }) => length > 1)) {
    const note = `${sharing.length} deletions ask for a snapshot of this name, and AWS refuses all but the first to arrive`;
    for (const { notes } of sharing) notes.push(note);
  }
}

export function planOfStored({ object }: Stored): Omit<ObjectPlan, "action" | "notes"> {
  const { apiVersion, kind, metadata } = object;
  return { apiVersion, kind, name: metadata.name, namespace: metadata.namespace, changes: [], problems: [] };
}

export function planOfFate(fate: Fate, fates: readonly Fate[]): ObjectPlan {
  const { removal, action, reason, observed, preview } = fate;
  const { loses, dataStaysIn, finalSnapshot, automatedBackups, preparations = [], wait } = preview ?? {};
  const hasFailed = action === "refuse" || action === "error";
  const notes = [
    action === "delete" && preparations.length > 0 && `the provider first calls ${preparations.join(", ")}`,
    action === "delete" && wait && `the provider first waits for ${wait.for}`,
    action === "refuse" && "the object would stay, marked for deletion: apply the remedy before you remove it",
  ];
  return {
    ...planOfStored(removal),
    action,
    externalName: observed?.externalName ?? (fate.holdsNothing ? undefined : peerRecord(removal.object)?.name),
    problems: hasFailed && reason !== undefined ? [reason] : [],
    notes: [...new Set([...notes.filter((note) => typeof note === "string"), ...fate.notes])],
    deletion: {
      cause: removal.cause,
      via: removal.via,
      reason: hasFailed ? undefined : reason,
      dataLoss: action === "delete" && loses !== undefined,
      loses,
      dataStaysIn: dataStaysIn && { ...dataStaysIn, deleted: deletesRelative(fates, fate, dataStaysIn) },
      finalSnapshot,
      automatedBackups,
    },
  };
}
