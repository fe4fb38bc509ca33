import { randomBytes } from "node:crypto";
import {
  type CreateDBInstanceMessage,
  type CreateDBInstanceResult,
  type DBInstance,
  DBSnapshotAlreadyExistsFault,
  type RestoreDBInstanceFromS3Message,
} from "@aws-sdk/client-rds";
import { type Checked, fromMoto, omit, pick } from "@hawser/stand-in";
import { admitMember } from "./cluster-members.ts";
import { checkPassword, engineFacts, fullVersion, isAurora } from "./engines.ts";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { requireInstanceGroups } from "./group-use.ts";
import { viewInstance } from "./instance-view.ts";
import { type Changes, checkSettings, defaultSecurityGroups, requestedSettings, type Settings } from "./settings.ts";
import type { Instance, RdsState } from "./state.ts";
import { checkNewLimit, resolveStorage } from "./storage.ts";
import { withTagList } from "./tag-list.ts";
import { resolveInstanceWindows } from "./windows.ts";

/** What moto stores correctly without looking into its other services. */
export const settingsForMoto = [
  "AllocatedStorage",
  "AutoMinorVersionUpgrade",
  "BackupRetentionPeriod",
  "CopyTagsToSnapshot",
  "DBInstanceClass",
  "EngineVersion",
  "MultiAZ",
  "PubliclyAccessible",
  "StorageType",
] as const;

function withDefaults(region: string, chosen: Changes): Settings {
  const { Engine = "", AllocatedStorage, DBSubnetGroupName = "default" } = chosen;
  const facts = engineFacts(Engine);
  if (AllocatedStorage === undefined) throw invalidValue("AllocatedStorage is required.");
  // gp3 starts at 20 GiB.
  const generalPurpose = AllocatedStorage < 20 ? "gp2" : "gp3";
  return {
    AutoMinorVersionUpgrade: true,
    AvailabilityZone: `${region}a`,
    BackupRetentionPeriod: 1,
    BackupTarget: "region",
    CACertificateIdentifier: "rds-ca-rsa2048-g1",
    CopyTagsToSnapshot: false,
    DatabaseInsightsMode: "standard",
    DedicatedLogVolume: false,
    DeletionProtection: false,
    EnableCustomerOwnedIp: false,
    EnableIAMDatabaseAuthentication: false,
    EnablePerformanceInsights: false,
    EngineLifecycleSupport: /mysql|postgres/.test(Engine) ? "open-source-rds-extended-support" : undefined,
    LicenseModel: facts.license,
    ManageMasterUserPassword: false,
    MonitoringInterval: 0,
    MultiAZ: false,
    NetworkType: "IPV4",
    Port: facts.port,
    PubliclyAccessible: DBSubnetGroupName === "default",
    StorageEncrypted: false,
    VpcSecurityGroupIds: defaultSecurityGroups,
    ...chosen,
    ...resolveInstanceWindows(chosen),
    AllocatedStorage,
    DBInstanceIdentifier: checkedIdentifier(chosen.DBInstanceIdentifier ?? ""),
    DBSubnetGroupName,
    Engine,
    EngineVersion: fullVersion(Engine, chosen.EngineVersion),
    StorageType: chosen.StorageType ?? (chosen.Iops ? "io1" : generalPurpose),
  };
}

async function createInMoto({ moto }: RdsState, settings: Settings): Promise<DBInstance> {
  const { DBInstanceIdentifier, DBInstanceClass, Engine } = settings;
  try {
    const created = await moto.createDBInstance({
      // Given no security group, moto would build the account a whole EC2 backend to find the default one.
      ...pick(settings, [...settingsForMoto, "DBName", "MasterUsername", "Port", "VpcSecurityGroupIds"]),
      DBInstanceIdentifier,
      DBInstanceClass,
      // moto does not know Db2, and is not told that an instance is in a cluster.
      Engine: Engine.startsWith("db2") || isAurora(Engine) ? "postgres" : Engine,
    });
    return fromMoto(created.DBInstance);
  } catch (error) {
    // moto names a first backup by identifier and minute, and trips over a namesake's after storing the instance.
    if (!(error instanceof DBSnapshotAlreadyExistsFault)) throw error;
    return fromMoto((await moto.describeDBInstances({ DBInstanceIdentifier })).DBInstances?.[0]);
  }
}

export interface Launch extends Pick<Instance, "password" | "tags" | "replicaOf" | "cluster"> {
  requested: Changes;
  inherited?: Changes;
}

/** The common end of all five ways to make an instance. moto's own replicas and restores share their source's state. */
export async function launch(
  rds: RdsState,
  { requested, inherited, ...rest }: Launch,
): Promise<CreateDBInstanceResult> {
  const { region, account } = rds.scope;
  const chosen = withDefaults(region, { ...inherited, ...requested });
  if (isAurora(chosen.Engine) && rest.cluster === undefined)
    throw invalidCombination("An Aurora instance needs a cluster.");
  const settings = { ...chosen, ...resolveStorage(requested, chosen) };
  checkNewLimit(requested, settings);
  checkSettings(requested, settings);
  rds.requireFreeIdentifier(settings.DBInstanceIdentifier);
  requireInstanceGroups(rds, settings);
  const instance: Instance = {
    ...rest,
    region,
    resourceId: `db-${randomBytes(13).toString("hex").toUpperCase()}`,
    base: await createInMoto(rds, settings),
    settings,
    deferred: {},
    parametersAwaitReboot: false,
    password: settings.ManageMasterUserPassword ? undefined : rest.password,
    replicas: new Set(),
    lag: account.clock.start("readLag"),
  };
  rds.begin(instance, "creating", "instanceCreating");
  rds.add(instance);
  return { DBInstance: viewInstance(rds, instance) };
}

export function checkNewCredentials(input: Checked<Changes, "Engine"> & { MasterUserPassword?: string }): void {
  const { MasterUsername = "", MasterUserPassword: password, ManageMasterUserPassword: managed = false } = input;
  if (!/^[a-z]\w*$/i.test(MasterUsername)) throw invalidValue("MasterUsername is missing or not valid.");
  if (managed && password !== undefined) {
    throw invalidCombination("MasterUserPassword cannot be given with ManageMasterUserPassword.");
  }
  if (!managed && input.MasterUserAuthenticationType !== "iam-db-auth") {
    checkPassword(input.Engine.toLowerCase(), password ?? "");
  }
}

export function createInstance(
  rds: RdsState,
  input: Checked<CreateDBInstanceMessage, "Engine">,
): Promise<CreateDBInstanceResult> {
  const requested = requestedSettings(rds.scope, input);
  const tags = withTagList({}, input.Tags);
  if (input.DBClusterIdentifier === undefined) {
    checkNewCredentials(input);
    return launch(rds, { requested, password: input.MasterUserPassword, tags });
  }
  const cluster = rds.clusters.find(input.DBClusterIdentifier);
  const inherited = admitMember(rds, cluster, input);
  return launch(rds, {
    requested: omit(requested, ["EngineVersion", "StorageEncrypted"]),
    inherited,
    cluster,
    password: undefined,
    tags,
  });
}

export function restoreFromS3(
  rds: RdsState,
  input: Checked<RestoreDBInstanceFromS3Message, "Engine" | "SourceEngine">,
): Promise<CreateDBInstanceResult> {
  if (input.Engine.toLowerCase() !== "mysql" || input.SourceEngine.toLowerCase() !== "mysql") {
    throw invalidValue("Only MySQL can be restored from S3.");
  }
  return createInstance(rds, input);
}
