/** AWS deletes only a zone that has no records but its own two, and that is not signed. */
import type { ResourceRecordSet } from "@aws-sdk/client-route-53";
import type { PassingRefusal, ResourceContext } from "@hawser/binding";
import { AwaitingDeletions, type DeleteEffects, type Fields, InProgress, type Relative } from "@hawser/runtime";
import { bareId } from "../../ids.ts";
import { plainName, readableName } from "../../names.ts";
import { isZonesOwn, recordId, recordSetPages } from "../../record-sets.ts";
import { recoveryIsOn, recoveryOf, type Types } from "./read.ts";

type Deletion = ResourceContext<Types>;

/** What one change may hold. */
const MAX_VALUES = 1000;
const MAX_CHARACTERS = 32_000;
const MAX_NAMED = 10;
const OWN_RECORDS = 2;

export const notEmpty: PassingRefusal = { code: "HostedZoneNotEmpty", for: "the zone to be empty and unsigned" };

const recordCountOf = ({ resource }: Deletion): number => (resource.ResourceRecordSetCount ?? 0) - OWN_RECORDS;

/** Those of the first page that has any which `holds` is true of. */
async function firstRecords(
  { call, resource }: Deletion,
  holds: (set: ResourceRecordSet) => boolean = () => true,
): Promise<ResourceRecordSet[]> {
  for await (const { ResourceRecordSets = [] } of recordSetPages(call, { HostedZoneId: resource.Id })) {
    const sets = ResourceRecordSets.filter((set) => !isZonesOwn(set, resource.Name) && holds(set));
    if (sets.length > 0) return sets;
  }
  return [];
}

function oneChangeOf(sets: ResourceRecordSet[]): ResourceRecordSet[] {
  let [values, characters] = [0, 0];
  return sets.filter(({ ResourceRecords = [] }, at) => {
    values += Math.max(1, ResourceRecords.length);
    characters += ResourceRecords.reduce((sum, { Value = "" }) => sum + Value.length, 0);
    return at === 0 || (values <= MAX_VALUES && characters <= MAX_CHARACTERS);
  });
}

function awaitRemovalOf(context: Deletion, sets: ResourceRecordSet[], advice: string): never {
  const named = sets.slice(0, MAX_NAMED).map(({ Name, Type = "" }) => `${readableName(Name)} ${Type}`);
  const more = Math.max(recordCountOf(context), sets.length) - named.length;
  const relativeOf = ({ Name, Type, SetIdentifier, TrafficPolicyInstanceId }: ResourceRecordSet): Relative =>
    TrafficPolicyInstanceId === undefined
      ? { kind: "Record", name: recordId(bareId(context.resource.Id), plainName(Name), Type, SetIdentifier) }
      : { kind: "TrafficPolicyInstance", name: TrafficPolicyInstanceId };
  const list = named.join(", ") + (more > 0 ? ` and ${more} more` : "");
  throw new AwaitingDeletions(`the removal of its records (${list})${advice}`, sets.map(relativeOf));
}

/** One change a pass, so that a large zone holds up no worker and leaves room under the rate limit. */
async function deleteRecords(context: Deletion): Promise<void> {
  const sets = oneChangeOf(await firstRecords(context, (set) => set.TrafficPolicyInstanceId === undefined));
  if (sets.length === 0) {
    const ofPolicies = await firstRecords(context);
    if (ofPolicies.length > 0) awaitRemovalOf(context, ofPolicies, ", which go with their traffic policy instance");
    return;
  }
  const Changes = sets.map((ResourceRecordSet) => ({ Action: "DELETE" as const, ResourceRecordSet }));
  await context.call("ChangeResourceRecordSets", { HostedZoneId: context.resource.Id, ChangeBatch: { Changes } });
  const left = recordCountOf(context) - sets.length;
  if (left > 0) throw new InProgress(`its records to be deleted (${left} left)`);
}

async function isSigned({ call, resource }: Deletion): Promise<boolean> {
  if (resource.Config?.PrivateZone) return false;
  const { Status } = await call("GetDNSSEC", { HostedZoneId: resource.Id });
  return Status?.ServeSignature === "SIGNING";
}

async function awaitEmptiness(context: Deletion): Promise<void> {
  const advice = ", or forceDestroy to be true";
  const sets = await firstRecords(context);
  if (sets.length > 0) awaitRemovalOf(context, sets, advice);
  const signing = { kind: "HostedZoneDNSSEC", name: bareId(context.resource.Id) };
  if (await isSigned(context)) throw new AwaitingDeletions(`DNSSEC signing to be turned off${advice}`, [signing]);
}

export async function emptyZone(context: Deletion): Promise<Fields> {
  const { call, spec, resource } = context;
  const HostedZoneId = resource.Id;
  if (spec.forceDestroy) {
    // AWS refuses this while the parent zone has a DS record, and the records had then better stay too.
    if (await isSigned(context)) await call("DisableHostedZoneDNSSEC", { HostedZoneId });
    await deleteRecords(context);
  } else await awaitEmptiness(context);
  if (/^(DISABLED|ENABLE_FAILED)$/.test(recoveryOf(resource))) return {};
  if (recoveryIsOn(context) && !recoveryOf(resource).startsWith("ENABLING"))
    await call("UpdateHostedZoneFeatures", { HostedZoneId, EnableAcceleratedRecovery: false });
  throw new InProgress("accelerated recovery to be turned off");
}

export function lostRecords(context: Deletion): DeleteEffects {
  const servers = "its name servers";
  return { loses: context.spec.forceDestroy ? `its records (${recordCountOf(context)} now) and ${servers}` : servers };
}
