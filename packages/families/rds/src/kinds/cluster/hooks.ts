import { anyCase, exact, type ResourceContext, type Sides, type UpdateContext } from "@hawser/binding";
import { asFields, asList, asText, type Fields, InProgress, Refusal } from "@hawser/runtime";
import { AwaitingDeletions, type DeleteEffects } from "@hawser/runtime";
import type { ClusterObservation, ClusterParameters, ClusterTypes as Types } from "../../../generated/cluster.types.ts";
import { effectsOf } from "../../database/delete-effects.ts";
import { isAurora, isMajorUpgrade } from "../../database/engine.ts";
import { failedParts } from "../../database/faults.ts";
import { steerModify } from "../../database/fields.ts";
import { withoutIdleSettings } from "../../database/monitoring.ts";
import { membersAwaitingReboot } from "../../database/progress.ts";
import { mustLiftProtection, requirePassword, whatToKeep } from "../../database/safeguards.ts";
import { withoutBaselines } from "../../database/storage.ts";
import { overruledBy } from "./minor-upgrades.ts";

type Read = ResourceContext<Types>;
type Update = UpdateContext<Types>;

/** Aurora has no fixed size and reports this one, which upstream copies into the spec. */
const AURORA_SIZE = 1;

export const connectionDetails = (status: ClusterObservation): Record<string, string | number | undefined> => ({
  endpoint: status.endpoint,
  reader_endpoint: status.readerEndpoint,
  port: status.port,
  master_username: status.masterUsername,
  username: status.masterUsername,
});

export const notices = (sides: Sides<Types>): string[] => [...failedParts(sides), ...overruledBy(sides)];

export const awaitingReboot = ({ resource }: Read): string[] =>
  membersAwaitingReboot(resource).map(
    (member) => `cluster parameter group ${resource.DBClusterParameterGroup ?? ""} on ${member}`,
  );

/** AWS adds zones until there are three, and instances join by themselves. */
export const amongLive = exact((want: unknown, have: unknown): boolean =>
  asList(want).every((item) => asList(have).includes(item)),
);

export const sameSize = exact(
  (want: unknown, have: unknown, { resource }: Sides<Types>): boolean =>
    want === have || (want === AURORA_SIZE && isAurora(resource.Engine)),
);

/** AWS reports no type for standard Aurora storage. */
export const sameStorageType = exact((want: unknown, have: unknown, sides: Sides<Types>): boolean =>
  anyCase(want, have ?? "aurora", sides),
);

/** AWS keeps the time until a pause only for a range that reaches down to zero. */
export const sameWhilePausable = (want: unknown, have: unknown, { spec }: Sides<Types>): boolean =>
  want === have || (spec.serverlessv2ScalingConfiguration?.minCapacity ?? 0) > 0;

export function pauseOnlyAtZero({ request }: Update): void {
  const scaling = asFields(request.ServerlessV2ScalingConfiguration);
  if (Number(scaling.MinCapacity) > 0) delete scaling.SecondsUntilAutoPause;
}

const isOnOrComing = (status: string | undefined): boolean => /^(enabl|requested)/.test(status ?? "");

export const forwardsLocalWrites = ({ resource }: Read): boolean => isOnOrComing(resource.LocalWriteForwardingStatus);

/** A primary only remembers the request, for the day it becomes a secondary. */
export const forwardsGlobalWrites = ({ resource }: Read): boolean =>
  resource.GlobalWriteForwardingRequested ?? isOnOrComing(resource.GlobalWriteForwardingStatus);

export function leaveDomain({ request, want }: Update): void {
  if (want.domain !== undefined) return;
  request.Domain = "none";
  delete request.DomainIAMRoleName;
}

/** The modify call's own switch reaches only Serverless v1. */
export async function switchDataApi({ call, request, resource, want }: Update): Promise<void> {
  const enabled = want.enableHttpEndpoint === true;
  if (resource.EngineMode === "serverless") request.EnableHttpEndpoint = enabled;
  else await call(enabled ? "EnableHttpEndpoint" : "DisableHttpEndpoint", { ResourceArn: resource.DBClusterArn });
}

export async function leaveGlobalCluster({ call, resource }: Read): Promise<void> {
  const { GlobalClusterIdentifier, DBClusterArn } = resource;
  await call("RemoveFromGlobalCluster", { GlobalClusterIdentifier, DbClusterIdentifier: DBClusterArn });
}

/** In a global cluster AWS chooses each member's source, and changes it in a failover. */
export const sameSource = Object.assign(
  (want: unknown, have: unknown, sides: Sides<Types>): boolean =>
    sides.resource.GlobalClusterIdentifier !== undefined || anyCase(want, have, sides),
  { surely: anyCase },
);

export async function promoteReplica({ call, resource }: Update): Promise<void> {
  // A member of a global cluster is promoted by leaving it.
  if (resource.GlobalClusterIdentifier !== undefined) return;
  await call("PromoteReadReplicaDBCluster", { DBClusterIdentifier: resource.DBClusterIdentifier });
}

export function prepareCreate(
  parameters: ClusterParameters & { masterPassword?: string; masterPasswordWo?: string },
  { path }: { path: string },
): ClusterParameters {
  const { replicationSourceIdentifier: source, sourceRegion, serverlessv2ScalingConfiguration: scaling } = parameters;
  // A replica has its source's password, and so may a member of a global cluster.
  const mayInherit = (source ?? parameters.globalClusterIdentifier) !== undefined;
  if (path === "s3" || (path === "fresh" && !mayInherit)) {
    requirePassword(parameters, parameters.masterPassword ?? parameters.masterPasswordWo, "masterPasswordSecretRef");
  }
  // The SDK signs a request across regions for the region in the ARN.
  if (source !== undefined && sourceRegion !== undefined && source.split(":")[3] !== sourceRegion) {
    throw new Refusal(`replicationSourceIdentifier must be an ARN in ${sourceRegion}, the sourceRegion`);
  }
  const prepared = withoutIdleSettings(withoutBaselines(parameters));
  // In a global cluster AWS chooses the source.
  if (parameters.globalClusterIdentifier !== undefined) delete prepared.replicationSourceIdentifier;
  if (isAurora(prepared.engine) && prepared.allocatedStorage === AURORA_SIZE) delete prepared.allocatedStorage;
  if (scaling?.minCapacity)
    prepared.serverlessv2ScalingConfiguration = { ...scaling, secondsUntilAutoPause: undefined };
  return prepared;
}

export function prepareModify(context: Update): void {
  const { request, resource, spec, changed } = context;
  if (changed.has("globalClusterIdentifier") || changed.has("replicationSourceIdentifier")) {
    throw new InProgress("the cluster to stand alone, before its other changes");
  }
  steerModify(context);
  const version = asText(request.EngineVersion);
  // AWS refuses the instances' group in any other change.
  if (version !== undefined && isMajorUpgrade(resource.Engine, resource.EngineVersion ?? "", version)) {
    request.DBInstanceParameterGroupName = spec.dbInstanceParameterGroupName;
  }
}

/** Nothing is undone until it is clear that the cluster can go. */
export async function protectData(context: Read): Promise<Fields> {
  const { call, resource, spec } = context;
  const { DBClusterIdentifier, DBClusterMembers = [], GlobalClusterIdentifier } = resource;
  const request = whatToKeep(spec);
  const isProtected = mustLiftProtection(context);
  // A Multi-AZ cluster, which has an instance class, takes its instances with it.
  if (DBClusterMembers.length > 0 && resource.DBClusterInstanceClass === undefined) {
    const names = DBClusterMembers.map((member) => member.DBInstanceIdentifier ?? "").sort();
    const members = names.map((name) => ({ kind: "ClusterInstance", name }));
    throw new AwaitingDeletions(`its instances to be deleted: ${names.join(", ")}`, members);
  }
  if (GlobalClusterIdentifier !== undefined) {
    await leaveGlobalCluster(context);
    throw new InProgress(`the cluster to leave global cluster ${GlobalClusterIdentifier}`);
  }
  if (resource.Status === "promoting") throw new InProgress("the cluster's promotion to end");
  if (isProtected) {
    await call("ModifyDBCluster", { DBClusterIdentifier, DeletionProtection: false, ApplyImmediately: false });
  }
  return request;
}

export async function deleteEffects({ call, resource, spec }: Read): Promise<DeleteEffects> {
  const effects = await effectsOf(whatToKeep(spec), resource, {
    kind: "ClusterSnapshot",
    notFound: "DBClusterSnapshotNotFoundFault",
    describe: (DBClusterSnapshotIdentifier) => call("DescribeDBClusterSnapshots", { DBClusterSnapshotIdentifier }),
  });
  const source = resource.ReplicationSourceIdentifier;
  if (source === undefined) return { ...effects, loses: "its databases" };
  return { ...effects, dataStaysIn: { kind: source.includes(":db:") ? "Instance" : "Cluster", name: source } };
}
