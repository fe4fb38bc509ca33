import { isDeepStrictEqual } from "node:util";
import type {
  AdditionalStorageVolume,
  CloudwatchLogsExportConfiguration,
  ModifyDBInstanceMessage,
  ModifyDBInstanceResult,
} from "@aws-sdk/client-rds";
import { type Checked, fromMoto, omit, pick } from "@hawser/stand-in";
import { checkMemberRequest } from "./cluster-members.ts";
import { checkPassword, upgradedVersion } from "./engines.ts";
import { checkedIdentifier, invalidCombination } from "./errors.ts";
import { requireInstanceGroups } from "./group-use.ts";
import { settingsForMoto } from "./instance-create.ts";
import { optionGroupOf, parameterGroupOf, viewInstance } from "./instance-view.ts";
import { checkModify } from "./modify-rules.ts";
import {
  type Changes,
  checkSettings,
  directoryKinds,
  domainSettings,
  requestedSettings,
  type Settings,
} from "./settings.ts";
import { goStale } from "./stale-reads.ts";
import { type Instance, type RdsState, requireAvailable } from "./state.ts";
import { checkIopsGiven, grownSize, resolveStorage } from "./storage.ts";
import { newOperation } from "./store.ts";
import { resolveInstanceWindows } from "./windows.ts";

type Name = keyof Changes;
type Request = Checked<ModifyDBInstanceMessage, "DBInstanceIdentifier">;

/** Without ApplyImmediately these wait for the maintenance window. */
const deferrable: Name[] = [
  "AdditionalStorageVolumes",
  "AllocatedStorage",
  "CACertificateIdentifier",
  "DBCapacityReservationIdentifier",
  "DBInstanceClass",
  "DBInstanceIdentifier",
  "DBSubnetGroupName",
  "DedicatedLogVolume",
  "EnableIAMDatabaseAuthentication",
  "Engine",
  "EngineVersion",
  "Iops",
  "LicenseModel",
  "MultiAZ",
  "MultiTenant",
  "OptionGroupName",
  "ProcessorFeatures",
  "StorageThroughput",
  "StorageType",
];

/** Changing only these leaves the instance available. */
const bookkeeping: Name[] = [
  "AutoMinorVersionUpgrade",
  "CopyTagsToSnapshot",
  "DeletionProtection",
  "MaxAllocatedStorage",
  "PreferredBackupWindow",
  "PreferredMaintenanceWindow",
  "PromotionTier",
];

export function differences<T extends object>(from: T, to: T): (keyof T)[] {
  const names = Object.keys({ ...from, ...to }) as (keyof T)[];
  return names.filter((name) => !isDeepStrictEqual(from[name], to[name]));
}

export function changedLogTypes(current: string[] | undefined, logs: CloudwatchLogsExportConfiguration): string[] {
  const types = new Set([...(current ?? []), ...(logs.EnableLogTypes ?? [])]);
  return [...types].filter((type) => !logs.DisableLogTypes?.includes(type));
}

function changedVolumes(current: Settings, { AdditionalStorageVolumes = [] }: Request): AdditionalStorageVolume[] {
  const volumes = new Map(current.AdditionalStorageVolumes?.map((volume) => [volume.VolumeName, volume]));
  for (const { SetForDelete, ...volume } of AdditionalStorageVolumes) {
    if (SetForDelete) volumes.delete(volume.VolumeName);
    else volumes.set(volume.VolumeName, { ...volumes.get(volume.VolumeName), ...volume });
  }
  return [...volumes.values()];
}

/** The request in terms of settings. `planned` is the instance with its deferred changes. */
function requestedChanges(rds: RdsState, current: Settings, planned: Settings, input: Request): Changes {
  const { NewDBInstanceIdentifier: newName, CloudwatchLogsExportConfiguration: logs } = input;
  const requested = requestedSettings(rds.scope, {
    ...input,
    DBInstanceIdentifier: newName === undefined ? undefined : checkedIdentifier(newName),
    Port: input.DBPortNumber,
    AdditionalStorageVolumes: input.AdditionalStorageVolumes && changedVolumes(planned, input),
  });
  if (requested.EngineVersion !== undefined) {
    const allowMajor = input.AllowMajorVersionUpgrade === true;
    requested.EngineVersion = upgradedVersion(
      current.Engine,
      current.EngineVersion,
      requested.EngineVersion,
      allowMajor,
    );
  }
  checkIopsGiven(current, requested);
  if (requested.AllocatedStorage !== undefined) requested.AllocatedStorage = grownSize(current, requested);
  if (logs !== undefined) {
    requested.EnableCloudwatchLogsExports = changedLogTypes(current.EnableCloudwatchLogsExports, logs);
  }
  // A default group is stored as no name, so naming the one in use must not count as a change.
  if (requested.OptionGroupName === optionGroupOf(current)) requested.OptionGroupName = current.OptionGroupName;
  if (requested.DBParameterGroupName === parameterGroupOf(current)) delete requested.DBParameterGroupName;
  if (input.UseDefaultProcessorFeatures) requested.ProcessorFeatures = planned.ProcessorFeatures && [];
  // Terraform sends this zero along with a new mode when it knows no retention.
  if (input.DatabaseInsightsMode && requested.PerformanceInsightsRetentionPeriod === 0) {
    delete requested.PerformanceInsightsRetentionPeriod;
  }
  // Joining one kind of directory leaves the other.
  const [unnamed, ...others] = directoryKinds.filter((names) => names.every((name) => requested[name] === undefined));
  if (others.length === 0) for (const name of unnamed ?? []) requested[name] = undefined;
  if (input.DisableDomain || input.Domain === "none") for (const name of domainSettings) requested[name] = undefined;
  return requested;
}

export function checkCredentials(
  current: Checked<Changes, "Engine">,
  wanted: Changes,
  input: Pick<Request, "ApplyImmediately" | "MasterUserPassword" | "RotateMasterUserPassword">,
): void {
  const { MasterUserPassword: password } = input;
  const managed = wanted.ManageMasterUserPassword === true;
  if (password !== undefined) {
    if (managed) throw invalidCombination("MasterUserPassword cannot be set while RDS manages the password.");
    checkPassword(current.Engine, password);
  } else if (current.ManageMasterUserPassword && !managed) {
    throw invalidCombination("Ending password management needs a MasterUserPassword.");
  }
  if (input.RotateMasterUserPassword && !(managed && input.ApplyImmediately)) {
    throw invalidCombination("Only a managed password can be rotated, and only with ApplyImmediately.");
  }
}

export async function modifyInMoto(rds: RdsState, instance: Instance, changes: Changes): Promise<void> {
  const members = pick(changes, settingsForMoto);
  if (Object.keys(members).length === 0 && changes.DBInstanceIdentifier === undefined) return;
  const modified = await rds.moto.modifyDBInstance({
    ...members,
    DBInstanceIdentifier: instance.base.DBInstanceIdentifier,
    NewDBInstanceIdentifier: changes.DBInstanceIdentifier,
  });
  instance.base = fromMoto(modified.DBInstance);
}

function statusWhileApplying(changes: Changes): string {
  if (changes.DBInstanceIdentifier !== undefined) return "renaming";
  return changes.EngineVersion === undefined ? "modifying" : "upgrading";
}

export async function modifyInstance(rds: RdsState, input: Request): Promise<ModifyDBInstanceResult> {
  const instance = rds.instance(input.DBInstanceIdentifier);
  requireAvailable(instance);
  if (instance.cluster !== undefined) checkMemberRequest(instance.cluster, input);
  const current = instance.settings;
  const planned = { ...current, ...instance.deferred };
  const requested = requestedChanges(rds, current, planned, input);
  const chosen = { ...planned, ...requested };
  const wanted = { ...chosen, ...resolveStorage(requested, chosen), ...resolveInstanceWindows(chosen) };
  checkSettings(requested, wanted);
  checkModify(rds.scope, current, requested);
  checkCredentials(current, wanted, input);
  requireInstanceGroups(rds, wanted);
  if (![current, planned].some((each) => each.DBInstanceIdentifier === wanted.DBInstanceIdentifier)) {
    rds.requireFreeIdentifier(wanted.DBInstanceIdentifier);
  }
  if (wanted.BackupRetentionPeriod === 0 && instance.replicas.size > 0) {
    throw invalidCombination("An instance with replicas needs automated backups.");
  }

  const newPassword = input.MasterUserPassword !== undefined || input.RotateMasterUserPassword === true;
  const changed = differences(current, wanted);
  const news = input.ApplyImmediately ? [...changed, ...differences(planned, wanted)] : differences(planned, wanted);
  if (news.length === 0 && !newPassword && input.ResumeFullAutomationModeMinutes === undefined) {
    throw invalidCombination("No modifications were requested");
  }

  // Retention waits only when backups are being switched on or off.
  const togglesBackups = current.BackupRetentionPeriod === 0 || wanted.BackupRetentionPeriod === 0;
  const slow = changed.filter(
    (name) => deferrable.includes(name) || (name === "BackupRetentionPeriod" && togglesBackups),
  );
  const valuesOf = (names: Name[]): Changes => Object.fromEntries(names.map((name) => [name, wanted[name]]));
  const atOnce = omit(valuesOf(changed), slow);
  const applying = input.ApplyImmediately ? valuesOf(slow) : {};
  await modifyInMoto(rds, instance, { ...atOnce, ...applying });

  goStale(rds.scope, instance, viewInstance(rds, instance));
  instance.settings = { ...current, ...atOnce };
  instance.deferred = input.ApplyImmediately ? {} : valuesOf(slow);
  instance.parametersAwaitReboot ||= changed.includes("DBParameterGroupName");
  if (wanted.ManageMasterUserPassword) instance.password = undefined;
  const takesWork = Object.keys(omit({ ...atOnce, ...applying }, bookkeeping)).length > 0;
  if (takesWork || newPassword) {
    const status = takesWork ? statusWhileApplying(applying) : "resetting-master-credentials";
    instance.operation = {
      ...newOperation(rds.scope, status, "instanceModifying", "available"),
      applying,
      password: input.MasterUserPassword,
      formerSecurityGroups: current.VpcSecurityGroupIds,
    };
  }
  return { DBInstance: { ...viewInstance(rds, instance), DBInstanceStatus: "available" } };
}

export async function applyDeferredChanges(rds: RdsState): Promise<void> {
  for (const instance of rds.instances()) {
    const { deferred, operation } = instance;
    if (operation !== undefined || instance.stopped || Object.keys(deferred).length === 0) continue;
    await modifyInMoto(rds, instance, deferred);
    instance.deferred = {};
    rds.begin(instance, statusWhileApplying(deferred), "instanceModifying", deferred);
  }
}
