/**
 * A private zone's VPCs can be listed in its Zone, or each be a ZoneAssociation. Neither removes what the other has.
 * Accounts are not compared: a zone's id is the same in all, and an association is often made from the VPC's.
 */
import { type Context, holdsResource, type KindTypes } from "@hawser/binding";
import { asFields, asList, asText, externalNameOf, type ManagedObject, peerRecord } from "@hawser/runtime";
import { bareId } from "./ids.ts";

type Peers = Context<KindTypes>["peers"];

/** The record comes first, since an edit of the spec does not move a resource. */
function placeOf(object: ManagedObject, field: "zoneId" | "vpcId"): string | undefined {
  const { place, attempt, claim } = peerRecord(object) ?? {};
  const { forProvider, initProvider } = object.spec;
  return asText((place ?? attempt?.place ?? claim?.place)?.[field] ?? forProvider[field] ?? initProvider?.[field]);
}

const zoneOf = (association: ManagedObject): string => bareId(placeOf(association, "zoneId"));
const idOf = (zone: ManagedObject): string => bareId(peerRecord(zone)?.id ?? externalNameOf(zone));

/** One that only observes counts too: it may be handing its association over, which must not interrupt DNS. */
const hasAssociation = (object: ManagedObject): boolean =>
  holdsResource(object) || peerRecord(object)?.id !== undefined;

export async function vpcsHeldByObjects(peers: Peers, zoneId: string): Promise<string[]> {
  const associations = await peers("ZoneAssociation", { index: zoneOf, key: bareId(zoneId) });
  return associations
    .filter(hasAssociation)
    .flatMap((object) => placeOf(object, "vpcId") ?? [])
    .sort();
}

/** Whether a Zone would associate the VPC again. Removing it would then only interrupt its DNS. */
export async function isListedByZone(peers: Peers, { zoneId, vpcId }: Record<string, string>): Promise<boolean> {
  const updates = ({ spec }: ManagedObject): boolean =>
    spec.managementPolicies?.some((each) => each === "*" || each === "Update") ?? true;
  return (await peers("Zone", { index: idOf, key: bareId(zoneId) }))
    .filter((zone) => holdsResource(zone) && updates(zone) && zone.metadata.deletionTimestamp === undefined)
    .some(({ spec }) => asList(spec.forProvider.vpc).some((vpc) => asFields(vpc).vpcId === vpcId));
}
