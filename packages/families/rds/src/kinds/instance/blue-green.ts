/** Makes the changes that interrupt a database on a copy, which then takes over. Each pass takes one step. */
import type { BlueGreenDeployment, DBInstance, ModifyDBInstanceMessage } from "@aws-sdk/client-rds";
import { compareVersions, type UpdateContext } from "@hawser/binding";
import { asText, InProgress, pickBy, Refusal } from "@hawser/runtime";
import type { InstanceTypes as Types } from "../../../generated/instance.types.ts";
import { isMajorUpgrade } from "../../database/engine.ts";
import {
  clearAway,
  deploymentName,
  deploymentOf,
  discard,
  instanceAt,
  isEnabled,
  isSwitched,
  OUR_TAG,
} from "./deployments.ts";
import { optionGroupOf } from "./hooks.ts";

type Update = UpdateContext<Types>;
type Changes = Partial<ModifyDBInstanceMessage>;

/** AWS rounds a smaller increase of storage up to this. */
const GROWTH_STEP = 1.1;

const lower = (value: unknown): string | undefined => asText(value)?.toLowerCase();

/** The members of a modify request that interrupt or slow a database, and whether an instance has such a value. */
const DISRUPTIVE: Record<string, (instance: DBInstance, value: unknown) => boolean> = {
  AllocatedStorage: (instance, size) => (instance.AllocatedStorage ?? 0) >= Number(size),
  CACertificateIdentifier: (instance, name) => instance.CACertificateIdentifier === name,
  DBInstanceClass: (instance, name) => instance.DBInstanceClass === name,
  DBParameterGroupName: (instance, name) => instance.DBParameterGroups?.[0]?.DBParameterGroupName === lower(name),
  DBPortNumber: (instance, port) => instance.Endpoint?.Port === port,
  DBSubnetGroupName: (instance, name) => instance.DBSubnetGroup?.DBSubnetGroupName === lower(name),
  DedicatedLogVolume: (instance, on) => (instance.DedicatedLogVolume ?? false) === on,
  EngineVersion: (instance, version) => compareVersions(String(version), instance.EngineVersion ?? "") <= 0,
  Iops: (instance, iops) => instance.Iops === iops,
  MultiAZ: (instance, on) => (instance.MultiAZ ?? false) === on,
  NetworkType: (instance, type) => instance.NetworkType === type,
  OptionGroupName: (instance, name) => optionGroupOf(instance) === lower(name),
  StorageThroughput: (instance, throughput) => instance.StorageThroughput === throughput,
  StorageType: (instance, type) => instance.StorageType === type,
};

/** The fields behind those members, and the name. One deployment makes them all. */
export const DEPLOYED: Types["path"][] = [
  ...(["allocatedStorage", "caCertIdentifier", "dbSubnetGroupName", "dedicatedLogVolume", "engineVersion"] as const),
  ...(["identifier", "instanceClass", "iops", "multiAz", "networkType", "optionGroupName"] as const),
  ...(["parameterGroupName", "port", "storageThroughput", "storageType"] as const),
];

/** These steer the call, but for a new name, which waits since the deployment is found by the old one. */
const NOT_BEFOREHAND = ["AllowMajorVersionUpgrade", "ApplyImmediately", "NewDBInstanceIdentifier"];

export async function modifyOrDeploy(context: Update, modify: () => Promise<void>): Promise<void> {
  const { call, request, resource, changed, creating } = context;
  if (changed.has("replicateSourceDb")) throw new InProgress("the promotion to end, before the other changes");
  if (creating) return modify();
  const changes: Changes = pickBy(request, (value, member) => value !== undefined && member in DISRUPTIVE);
  if (!isEnabled(context) || Object.keys(changes).length === 0) {
    // This may be one part of a refused update, whose other part the deployment is making.
    if (!isEnabled(context) || request.NewDBInstanceIdentifier !== undefined) await clearAway(context);
    return modify();
  }

  const { DBInstanceIdentifier = "" } = resource;
  const harmless: Changes = pickBy(
    request,
    (value, member) => value !== undefined && !(member in DISRUPTIVE) && !NOT_BEFOREHAND.includes(member),
  );
  if (Object.keys(harmless).length > 0) {
    // These go first and in place, so that a password is sent once. The others still differ on the next pass.
    const startsBackups = resource.BackupRetentionPeriod === 0 && harmless.BackupRetentionPeriod !== undefined;
    const ApplyImmediately = startsBackups || request.ApplyImmediately === true;
    await call("ModifyDBInstance", { ...harmless, DBInstanceIdentifier, ApplyImmediately });
    return;
  }
  const deployment = await deploymentOf(context, DBInstanceIdentifier, { needed: true });
  return deployment ? advance(context, deployment, changes) : begin(context, changes);
}

function obstacleTo({ resource, spec }: Update, { EngineVersion }: Changes): string | undefined {
  const { Engine = "", ReadReplicaDBInstanceIdentifiers: replicas = [] } = resource;
  if (!["mariadb", "mysql", "postgres"].includes(Engine)) return `AWS has none for ${Engine}`;
  if (resource.ReadReplicaSourceDBInstanceIdentifier !== undefined) return "the instance is a replica";
  if (replicas.length > 0) return `it would also replace ${replicas.join(", ")}`;
  if (!resource.BackupRetentionPeriod) return "it needs a backupRetentionPeriod above 0";
  const major = EngineVersion !== undefined && isMajorUpgrade(Engine, resource.EngineVersion ?? "", EngineVersion);
  return major && spec.allowMajorVersionUpgrade !== true
    ? "a new major version needs allowMajorVersionUpgrade"
    : undefined;
}

async function begin(context: Update, changes: Changes): Promise<never> {
  const { call, resource, want } = context;
  const obstacle = obstacleTo(context, changes);
  if (obstacle !== undefined) throw new Refusal(`blueGreenUpdate cannot make a deployment: ${obstacle}`);
  // A default group belongs to one major version, so AWS must choose it.
  const ownGroup = want.parameterGroupName?.startsWith("default.") ? undefined : want.parameterGroupName;
  await call("CreateBlueGreenDeployment", {
    BlueGreenDeploymentName: deploymentName(resource.DBInstanceIdentifier ?? ""),
    Source: resource.DBInstanceArn,
    Tags: [OUR_TAG],
    TargetAllocatedStorage: changes.AllocatedStorage,
    TargetDBInstanceClass: changes.DBInstanceClass,
    TargetDBParameterGroupName: changes.DBParameterGroupName ?? ownGroup,
    TargetEngineVersion: changes.EngineVersion,
    TargetIops: changes.Iops,
    TargetStorageThroughput: changes.StorageThroughput,
    TargetStorageType: changes.StorageType,
  });
  throw new InProgress("the green instance to be made");
}

async function advance(context: Update, deployment: BlueGreenDeployment, changes: Changes): Promise<never> {
  const { BlueGreenDeploymentIdentifier: id = "", Status = "", StatusDetails } = deployment;
  if (isSwitched(deployment) || Status === "DELETING") return discard(context, deployment);
  if (/FAILED|INVALID/.test(Status)) {
    throw new Refusal(
      `blue/green deployment ${id} is ${Status}${StatusDetails ? ` (${StatusDetails})` : ""}. ` +
        "Undo the edit to have it deleted, and then try again",
    );
  }
  const green = Status === "AVAILABLE" ? await instanceAt(context, deployment.Target) : undefined;
  if (!green) throw new InProgress(`blue/green deployment ${id}, which is ${Status}`);
  // The spec may have gone back since the copy was made, and neither an upgrade nor growth can be undone.
  if (overshoots(green, context.resource, changes)) return discard(context, deployment);

  await prepareGreen(context, green, changes);
  await context.call("SwitchoverBlueGreenDeployment", { BlueGreenDeploymentIdentifier: id });
  throw new InProgress(`the switchover of blue/green deployment ${id} to end`);
}

function overshoots(green: DBInstance, blue: DBInstance, changes: Changes): boolean {
  const version = changes.EngineVersion ?? blue.EngineVersion ?? "";
  const size = changes.AllocatedStorage ?? blue.AllocatedStorage ?? 0;
  // With autoscaling, the copy may have grown by itself.
  const largest = Math.max(Math.ceil(size * GROWTH_STEP), blue.MaxAllocatedStorage ?? 0);
  return compareVersions(version, green.EngineVersion ?? "") < 0 || (green.AllocatedStorage ?? 0) > largest;
}

/** Returns once the green instance runs with every change. */
async function prepareGreen({ call, spec }: Update, green: DBInstance, changes: Changes): Promise<void> {
  const { DBInstanceIdentifier = "" } = green;
  const pending = Object.values(green.PendingModifiedValues ?? {}).some((value) => value !== undefined);
  if (green.DBInstanceStatus === "available" && !pending) {
    if (Object.entries(changes).some(([member, value]) => !DISRUPTIVE[member]?.(green, value))) {
      const steering = { ApplyImmediately: true, AllowMajorVersionUpgrade: spec.allowMajorVersionUpgrade };
      await call("ModifyDBInstance", { ...changes, ...steering, DBInstanceIdentifier });
    } else if (green.DBParameterGroups?.[0]?.ParameterApplyStatus === "pending-reboot") {
      await call("RebootDBInstance", { DBInstanceIdentifier });
    } else return;
  }
  throw new InProgress(`green instance ${DBInstanceIdentifier} to take the changes`);
}
