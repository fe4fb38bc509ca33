/** One call creates, changes and deletes a record, by the action in its batch. */
import type { Change, ResourceRecordSet } from "@aws-sdk/client-route-53";
import type { Hooks, ResourceContext, UpdateContext } from "@hawser/binding";
import { type Fields, Refusal } from "@hawser/runtime";
import type { RecordParameters } from "../../../generated/record.types.ts";
import { bareId } from "../../ids.ts";
import { fullName, plainName } from "../../names.ts";
import { isZonesOwn } from "../../record-sets.ts";
import { type FoundRecord, inItsZone, type Types } from "./identity.ts";
import { zoneOf } from "./read.ts";
import { resourceRecordsOf } from "./values.ts";

/** Where the fields go. The hooks here complete the change around them. */
export const RECORD_SET = "ChangeBatch.Changes.0.ResourceRecordSet";

/** A record has at most one of these. */
const POLICIES = {
  cidrRoutingPolicy: "CidrRoutingConfig",
  failoverRoutingPolicy: "Failover",
  geolocationRoutingPolicy: "GeoLocation",
  geoproximityRoutingPolicy: "GeoProximityLocation",
  latencyRoutingPolicy: "Region",
  multivalueAnswerRoutingPolicy: "MultiValueAnswer",
  weightedRoutingPolicy: "Weight",
} as const;

const policiesIn = (spec: RecordParameters): string[] => Object.keys(POLICIES).filter((field) => field in spec);

function recordSetIn(request: Fields): ResourceRecordSet {
  request.ChangeBatch ??= { Changes: [{ ResourceRecordSet: {} }] };
  return (request.ChangeBatch as { Changes: [{ ResourceRecordSet: ResourceRecordSet }] }).Changes[0].ResourceRecordSet;
}

/** AWS deletes a record only if the change quotes all of it as it is now. */
const deletionOf = ({ RecordId, zone, ...ResourceRecordSet }: FoundRecord): Change => ({
  Action: "DELETE",
  ResourceRecordSet,
});

export function refuseMixedValues(spec: RecordParameters): RecordParameters {
  const { alias, records, ttl, setIdentifier } = spec;
  if (!alias === !records) throw new Refusal("a record needs either alias or records, and not both");
  if (records && ttl === undefined) throw new Refusal("records needs a ttl");
  const [policy, another] = policiesIn(spec);
  if (policy && another) throw new Refusal(`${policy} and ${another} cannot be used together`);
  if (policy && setIdentifier === undefined) throw new Refusal(`${policy} needs a setIdentifier`);
  return spec;
}

/** Leaves out what the spec excludes, which an update would otherwise carry over from the live record. */
function fitToSpec(set: ResourceRecordSet, spec: RecordParameters): void {
  if (spec.alias) [set.TTL, set.ResourceRecords] = [undefined, undefined];
  else if (spec.records) set.AliasTarget = undefined;
  const chosen = policiesIn(spec);
  for (const [field, member] of Object.entries(POLICIES)) {
    if (chosen.length > 0 && !chosen.includes(field)) set[member] = undefined;
  }
}

/** A new type or set identifier goes in one change with the old record's delete, so that the name always resolves. */
export const createRecord: NonNullable<Hooks<Types>["create"]> = async (context, standard) => {
  const { spec, forProvider, request, replacing } = context;
  const { zone } = replacing ?? (await zoneOf(context));
  const set = recordSetIn(request);
  set.Name = fullName(spec.name, zone.name);
  if (replacing && (set.Name !== plainName(replacing.Name) || bareId(spec.zoneId) !== zone.id))
    throw new Refusal("zoneId and name cannot be changed after creation");
  if (spec.records) set.ResourceRecords = resourceRecordsOf(spec.records, set.Type);
  // What only initProvider sets has since been somebody else's to change.
  if (spec.records && !forProvider.records && replacing?.Type === set.Type)
    set.ResourceRecords = replacing?.ResourceRecords;
  fitToSpec(set, spec);
  const change: Change = { Action: spec.allowOverwrite ? "UPSERT" : "CREATE", ResourceRecordSet: set };
  request.ChangeBatch = { Changes: replacing ? [deletionOf(replacing), change] : [change] };
  await standard();
  return inItsZone(set, zone);
};

export function withValues({ request, want, resource }: UpdateContext<Types>): void {
  recordSetIn(request).ResourceRecords = want.records && resourceRecordsOf(want.records, resource.Type);
}

export function completeUpsert({ request, want, changed, resource }: UpdateContext<Types>): void {
  if (want.alias && want.records) refuseMixedValues(want);
  const { Name, Type, SetIdentifier, ResourceRecords } = resource;
  const kept = changed.has("records") || !ResourceRecords?.length ? {} : { ResourceRecords };
  const set = { ...recordSetIn(request), ...kept, Name, Type, SetIdentifier };
  fitToSpec(set, want);
  request.ChangeBatch = { Changes: [{ Action: "UPSERT", ResourceRecordSet: set }] };
}

export const quoteForDelete = ({ resource }: ResourceContext<Types>): Fields | "keep" =>
  isZonesOwn(resource, resource.zone.name) ? "keep" : { ChangeBatch: { Changes: [deletionOf(resource)] } };
