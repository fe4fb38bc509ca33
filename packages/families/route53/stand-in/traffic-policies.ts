/** moto has neither traffic policies nor their instances. An instance makes one record set here, whatever its rules. */
import { randomUUID } from "node:crypto";
import type { RRType, TrafficPolicy, TrafficPolicyInstance } from "@aws-sdk/client-route-53";
import { AwsError } from "@hawser/stand-in";
import { bare, respelt, type Route53Inventory, type Route53Mends, type State, WHOLE } from "./state.ts";

function typeOf(document = ""): RRType {
  const type = /"RecordType"\s*:\s*"([A-Z]+)"/.exec(document)?.[1];
  if (!type) throw new AwsError("InvalidTrafficPolicyDocument", "The document has no RecordType.");
  return type as RRType;
}

function versionOf({ policies }: State, id: string | undefined, version: number | undefined): TrafficPolicy {
  const policy = policies.need(id).find(({ Version }) => Version === version);
  if (!policy) throw new AwsError("NoSuchTrafficPolicy", "The policy has no such version.");
  return policy;
}

function instanceOf({ instances }: State, id: string | undefined): TrafficPolicyInstance {
  const { change, ...instance } = instances.need(id);
  return change.isOver() ? { ...instance, State: "Applied" } : instance;
}

export const trafficPolicyInventory: Route53Inventory = {
  TrafficPolicy: {
    operations: /TrafficPolic(y|ies|yVersions)$/,
    notFound: "NoSuchTrafficPolicy",
    list: ({ state }) => [...state.policies.keys()].map((id) => ({ id })),
  },
  TrafficPolicyInstance: {
    operations: /TrafficPolicyInstance/,
    notFound: "NoSuchTrafficPolicyInstance",
    list: ({ state }) => [...state.instances.keys()].map((id) => ({ id })),
  },
};

const policyMends: Route53Mends = {
  CreateTrafficPolicy({ Name, Document, Comment }, { state: { policies } }) {
    if ([...policies.values()].some(([first]) => first?.Name === Name))
      throw new AwsError("TrafficPolicyAlreadyExists", "A policy has that name.");
    const TrafficPolicy = { Id: randomUUID(), Version: 1, Name, Type: typeOf(Document), Document, Comment };
    policies.set(TrafficPolicy.Id, [TrafficPolicy]);
    return { TrafficPolicy, Location: TrafficPolicy.Id };
  },
  CreateTrafficPolicyVersion({ Id, Document, Comment }, { state }) {
    const versions = state.policies.need(Id);
    const { Name, Version = 0 } = versions.at(-1) ?? {};
    const TrafficPolicy = { Id, Version: Version + 1, Name, Type: typeOf(Document), Document, Comment };
    versions.push(TrafficPolicy);
    return { TrafficPolicy, Location: Id };
  },
  GetTrafficPolicy: ({ Id, Version }, { state }) => ({ TrafficPolicy: versionOf(state, Id, Version) }),
  ListTrafficPolicyVersions: ({ Id }, { state }) => ({
    ...{ ...WHOLE, TrafficPolicyVersionMarker: undefined },
    TrafficPolicies: state.policies.need(Id),
  }),
  ListTrafficPolicies: (_input, { state }) => ({
    ...{ ...WHOLE, TrafficPolicyIdMarker: undefined },
    TrafficPolicySummaries: [...state.policies].map(([Id, versions]) => {
      const { Name, Type, Version } = versions.at(-1) ?? {};
      return { Id, Name, Type, LatestVersion: Version, TrafficPolicyCount: versions.length };
    }),
  }),
  UpdateTrafficPolicyComment: ({ Id, Version, Comment }, { state }) => ({
    TrafficPolicy: Object.assign(versionOf(state, Id, Version), { Comment }),
  }),
  DeleteTrafficPolicy({ Id = "", Version }, { state }) {
    const policy = versionOf(state, Id, Version);
    if (
      [...state.instances.values()].some((each) => each.TrafficPolicyId === Id && each.TrafficPolicyVersion === Version)
    )
      throw new AwsError("TrafficPolicyInUse", "An instance uses that version.");
    const left = state.policies.need(Id).filter((each) => each !== policy);
    if (left.length > 0) state.policies.set(Id, left);
    else state.policies.delete(Id);
    return {};
  },
};

const instanceMends: Route53Mends = {
  CreateTrafficPolicyInstance(input, { state, wait }) {
    const zone = state.zones.need(input.HostedZoneId);
    const { Type } = versionOf(state, input.TrafficPolicyId, input.TrafficPolicyVersion);
    const [Id, Name] = [randomUUID(), respelt(input.Name)];
    if (zone.records.some((set) => set.Name === Name && set.Type === Type))
      throw new AwsError("TrafficPolicyInstanceAlreadyExists", "The zone has a record set of that name and type.");
    zone.records.push({ Name, Type, TrafficPolicyInstanceId: Id });
    const instance = {
      ...input,
      Id,
      Name,
      HostedZoneId: zone.id,
      TrafficPolicyType: Type,
      State: "Creating",
      Message: "",
    };
    state.instances.set(Id, { ...instance, change: wait("trafficPolicyInstanceChange") });
    return { TrafficPolicyInstance: instance, Location: Id };
  },
  GetTrafficPolicyInstance: ({ Id }, { state }) => ({ TrafficPolicyInstance: instanceOf(state, Id) }),
  ListTrafficPolicyInstancesByHostedZone({ HostedZoneId }, { state }) {
    const { id } = state.zones.need(HostedZoneId);
    const all = [...state.instances.keys()].map((each) => instanceOf(state, each));
    return { ...WHOLE, TrafficPolicyInstances: all.filter((each) => each.HostedZoneId === id) };
  },
  UpdateTrafficPolicyInstance(input, { state, wait }) {
    const instance = state.instances.need(input.Id);
    if (!instance.change.isOver()) throw new AwsError("PriorRequestNotComplete", "The last change is not over.");
    if (versionOf(state, input.TrafficPolicyId, input.TrafficPolicyVersion).Type !== instance.TrafficPolicyType)
      throw new AwsError("ConflictingTypes", "The policy is for another type of record.");
    Object.assign(instance, input, { State: "Updating", change: wait("trafficPolicyInstanceChange") });
    return { TrafficPolicyInstance: instanceOf(state, input.Id) };
  },
  DeleteTrafficPolicyInstance({ Id }, { state }) {
    const zone = state.zones.need(state.instances.need(Id).HostedZoneId);
    zone.records = zone.records.filter((set) => set.TrafficPolicyInstanceId !== Id);
    state.instances.delete(bare(Id));
    return {};
  },
};

export const trafficPolicyMends: Route53Mends = { ...policyMends, ...instanceMends };
