/** What a hook can tell of another object, for a kind that gives way to those of another. */
import { externalNameOf, hasFinalizer, type ManagedObject, peerRecord } from "@hawser/runtime";

/** Whether it has its resource or is making it. One that provider-upjet-aws made has no record until its first pass. */
export function holdsResource(object: ManagedObject): boolean {
  const writes = object.spec.managementPolicies?.some((policy) => policy !== "Observe" && policy !== "LateInitialize");
  const isPaused = object.spec.managementPolicies?.length === 0;
  if (!hasFinalizer(object) || (writes === false && !isPaused)) return false;
  const { id, attempt, claim } = peerRecord(object) ?? {};
  return (id ?? attempt ?? claim) !== undefined || (!peerRecord(object) && externalNameOf(object) !== undefined);
}
