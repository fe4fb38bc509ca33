/** Why an object cannot be moved now, as far as the cluster shows before anything is written. */
import { isForbidden, isUnserved, NAMESPACES } from "@hawser/kube";
import {
  ANNOTATIONS,
  configGroup,
  FINALIZER,
  isAtRest,
  isPaused,
  type ManagedObject,
  messageOf,
} from "@hawser/runtime";
import { readRecord } from "@hawser/runtime";
import type { Cluster } from "./cluster.ts";
import { describeLocation, idOf, intentOf, isReleased, isSuccessorOf, type Location, type Move } from "./move.ts";
import type { ConfigRef } from "./successor.ts";
import { syncToolOf } from "./sync-tools.ts";

export function mayUpdate({ spec: { managementPolicies = ["*"] } }: ManagedObject): boolean {
  return managementPolicies.includes("*") || managementPolicies.includes("Update");
}

/** The fields that the provider would send to AWS, if the policies let it. */
export const unsentFieldsOf = ({ status }: ManagedObject): string[] =>
  (status?.diff ?? []).filter(({ action }) => action !== "Refuse").map(({ field }) => field);

/** Why the provider is not done with the object. Whatever it sends to AWS, it has first noted in the record. */
export function unfinishedWorkOf(object: ManagedObject): string | undefined {
  let record;
  try {
    record = readRecord(object).own;
  } catch (error) {
    return `cannot be read: ${messageOf(error)}`;
  }
  if (!record) return "has not been taken up by a Hawser provider yet";
  if (!isAtRest(record)) return "has a create, update or delete under way. Wait until it is Synced and Ready";
  if (record.issued?.digest !== undefined || record.issued?.lost) {
    return "has yet to get its secret, which AWS gives out only once. Wait until it is Synced and Ready";
  }
  return record.id === undefined ? "holds no resource. Delete it, and apply it under the new name" : undefined;
}

export function* obstaclesOf(move: Move, { syncSuspended }: { syncSuspended?: true }): Generator<string> {
  const { source, occupant } = move;
  const [old, next] = [describeLocation(move.from), describeLocation(move.to)];
  const intent = intentOf(source);
  if (intent && intent.to !== idOf(move.to)) {
    yield `${old} is on its way to ${intent.to}. Finish that move, or --cancel it`;
    return;
  }
  if (isReleased(move)) {
    if (isSuccessorOf(source, occupant)) return;
    yield (
      `${old} has handed its resource to ${next}, which is gone. To manage it again, restore its ` +
      `managementPolicies, and remove the annotations ${ANNOTATIONS.paused} and ${ANNOTATIONS.movingTo}`
    );
    return;
  }
  if (occupant && !isSuccessorOf(source, occupant)) yield `${next} exists already`;
  else if (occupant?.metadata.deletionTimestamp) yield `${next}, of a cancelled move, is still being deleted`;
  for (const reason of reasonsToStay(source, intent !== undefined)) yield `${old} ${reason}`;

  const tool = syncToolOf(source);
  if (!tool || syncSuspended) return;
  yield (
    `${old} is applied by ${tool}, which would make it again, perhaps with a second resource. ` +
    "Suspend that, and give --sync-suspended"
  );
}

function* reasonsToStay(source: ManagedObject, hasBegun: boolean): Generator<string> {
  const { deletionTimestamp, ownerReferences: [owner] = [], finalizers = [], labels } = source.metadata;
  // Once a move has paused it, going on is what saves the resource.
  if (deletionTimestamp && !hasBegun) yield "is being deleted";
  if (isPaused(source) && !hasBegun) yield "is paused. Resume it first";
  if (owner) yield `belongs to ${owner.kind} "${owner.name}", which would make it again`;
  if (labels?.["crossplane.io/in-use"] === "true") yield "is protected by a Usage. Delete that first";
  const others = finalizers.filter((name) => name !== FINALIZER);
  if (others.length > 0) yield `has the finalizer ${others.join(", ")}, whose controller knows nothing of the move`;
  const work = unfinishedWorkOf(source);
  const unsent = mayUpdate(source) ? unsentFieldsOf(source) : [];
  if (work !== undefined) yield work;
  else if (unsent.length > 0) yield `has a change to ${unsent.join(", ")} that has not reached AWS`;
}

/** What the new object needs and the cluster lacks. What the user may not read is left to the trial. */
export async function lacksOf(cluster: Cluster, { to }: Move, configRef: ConfigRef): Promise<string[]> {
  const isMissing = (location: Location): Promise<boolean> =>
    cluster.get(location).then(
      (found) => found === undefined,
      (error: unknown) => {
        if (isForbidden(error) || isUnserved(error)) return isUnserved(error);
        throw error;
      },
    );
  if (to.namespace !== undefined && (await isMissing({ resource: NAMESPACES, name: to.namespace }))) {
    return [`the namespace ${to.namespace} does not exist`];
  }
  const { kind = "ProviderConfig", name } = configRef;
  const group = configGroup(to.namespace !== undefined);
  const namespace = kind === "ProviderConfig" ? to.namespace : undefined;
  const resource = { group, version: "v1beta1", kind, plural: `${kind.toLowerCase()}s`, namespaced: !!namespace };
  const config = { resource, name, namespace };
  if (!(await isMissing(config))) return [];
  return [
    `${describeLocation(config)} of ${group} does not exist. Make it for the same account, or give --provider-config`,
  ];
}
