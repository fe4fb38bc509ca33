import type {
  DBInstance,
  DBInstanceAutomatedBackupsReplication,
  DomainMembership,
  OptionGroupMembership,
  PendingModifiedValues,
  VpcSecurityGroupMembership,
} from "@aws-sdk/client-rds";
import { arnIn, type Scope } from "@hawser/stand-in";
import { familyOf, majorVersion } from "./engines.ts";
import { viewRoles } from "./roles.ts";
import { type Changes, domainSettings, keyArn, type Settings } from "./settings.ts";
import { type Instance, type RdsState, statusOf } from "./state.ts";
import { reportedStatus } from "./store.ts";
import { viewSubnetGroup } from "./subnet-groups.ts";
import { tagList } from "./tag-list.ts";

const backupInterval = 5 * 60_000;
export const certificateLifetime = 365 * 24 * 3_600_000;

export function instanceArn(scope: Scope, { region, settings }: Instance): string {
  return arnIn({ ...scope, region }, "rds", `db:${settings.DBInstanceIdentifier}`);
}

export function optionGroupOf({ OptionGroupName, Engine, EngineVersion }: Settings): string {
  return OptionGroupName ?? `default:${Engine}-${majorVersion(Engine, EngineVersion).replace(".", "-")}`;
}

export function parameterGroupOf({ DBParameterGroupName, Engine, EngineVersion }: Settings): string {
  return DBParameterGroupName ?? `default.${familyOf(Engine, EngineVersion)}`;
}

function optionGroups({ settings, deferred, operation }: Instance): OptionGroupMembership[] {
  const current = optionGroupOf(settings);
  const next = deferred.OptionGroupName ?? operation?.applying.OptionGroupName;
  if (next === undefined) return [{ OptionGroupName: current, Status: "in-sync" }];
  const pending = deferred.OptionGroupName === undefined ? "pending" : "pending-maintenance";
  return [
    { OptionGroupName: current, Status: `${pending}-removal` },
    { OptionGroupName: next, Status: `${pending}-apply` },
  ];
}

function domains(settings: Settings): DomainMembership[] {
  if (domainSettings.every((name) => settings[name] === undefined)) return [];
  return [
    {
      Status: "joined",
      Domain: settings.Domain,
      // A managed directory has a name too, which is made up here.
      FQDN: settings.DomainFqdn ?? (settings.Domain && `${settings.Domain}.example.com`),
      IAMRoleName: settings.DomainIAMRoleName,
      OU: settings.DomainOu,
      AuthSecretArn: settings.DomainAuthSecretArn,
      DnsIps: settings.DomainDnsIps,
    },
  ];
}

function securityGroups({ settings, operation }: Instance): VpcSecurityGroupMembership[] {
  const { VpcSecurityGroupIds: wanted = [] } = settings;
  const former = operation?.formerSecurityGroups ?? wanted;
  return [...new Set([...former, ...wanted])].map((id) => {
    if (!wanted.includes(id)) return { VpcSecurityGroupId: id, Status: "removing" };
    return { VpcSecurityGroupId: id, Status: former.includes(id) ? "active" : "adding" };
  });
}

function pendingValues({ deferred, operation }: Instance): PendingModifiedValues {
  const pending: Changes = { ...operation?.applying, ...deferred };
  const resetting = operation?.password !== undefined || operation?.status === "resetting-master-credentials";
  return {
    ...pending,
    IAMDatabaseAuthenticationEnabled: pending.EnableIAMDatabaseAuthentication,
    MasterUserPassword: resetting ? "****" : undefined,
  };
}

export function latestBackup(since: Date | undefined): Date {
  return new Date(Math.max(Math.floor(Date.now() / backupInterval) * backupInterval, since?.getTime() ?? 0));
}

export function instanceHost({ account, region }: Scope, { settings }: Instance): string {
  return `${settings.DBInstanceIdentifier}.c${account.id}.${region}.rds.amazonaws.com`;
}

export function viewInsights(
  scope: Scope,
  settings: Changes,
): Pick<DBInstance, `PerformanceInsights${"Enabled" | "KMSKeyId" | "RetentionPeriod"}`> {
  const enabled = settings.EnablePerformanceInsights === true;
  return {
    PerformanceInsightsEnabled: enabled,
    PerformanceInsightsKMSKeyId: enabled
      ? (settings.PerformanceInsightsKMSKeyId ?? keyArn(scope, "default-rds"))
      : undefined,
    PerformanceInsightsRetentionPeriod: enabled ? (settings.PerformanceInsightsRetentionPeriod ?? 7) : undefined,
  };
}

export function viewSecret(scope: Scope, settings: Changes, resourceId: string): DBInstance["MasterUserSecret"] {
  if (!settings.ManageMasterUserPassword) return undefined;
  return {
    SecretArn: arnIn(scope, "secretsmanager", `secret:rds!${resourceId.toLowerCase()}`),
    SecretStatus: "active",
    KmsKeyId: settings.MasterUserSecretKmsKeyId ?? keyArn(scope, "default-secretsmanager"),
  };
}

export function otherZone(region: string, zone: string | undefined): string {
  return zone === `${region}b` ? `${region}a` : `${region}b`;
}

export function replicationsOf(rds: RdsState, instance: Instance): DBInstanceAutomatedBackupsReplication[] {
  return rds.everywhere().flatMap(({ replicatedBackups: backups }) =>
    backups
      .all()
      .filter(({ source, retained }) => source === instance && !retained)
      .map((backup) => ({ DBInstanceAutomatedBackupsArn: backups.arn(backup) })),
  );
}

/** Members that requests and responses name alike come through the spread; the encoder drops the others. */
export function viewInstance(rds: RdsState, instance: Instance): DBInstance {
  const { scope } = rds;
  const { settings, resourceId, replicaOf, operation } = instance;
  const certificateEnd = new Date((instance.base.InstanceCreateTime?.getTime() ?? 0) + certificateLifetime);
  const ready = statusOf(instance) !== "creating";
  const backedUp = ready && settings.BackupRetentionPeriod !== 0 && instance.cluster === undefined;
  const monitored = settings.MonitoringInterval !== 0;
  const nameOf = (other: Instance): string =>
    other.region === scope.region ? other.settings.DBInstanceIdentifier : instanceArn(scope, other);
  return {
    ...instance.base,
    ...settings,
    DBInstanceArn: instanceArn(scope, instance),
    DbiResourceId: resourceId,
    DBInstanceStatus: operation === undefined ? statusOf(instance) : reportedStatus(operation),
    Endpoint: ready
      ? { Address: instanceHost(scope, instance), Port: settings.Port, HostedZoneId: "Z0000000000000" }
      : undefined,
    // Not the listening port: AWS reports 0 here for an instance outside a cluster.
    DbInstancePort: 0,
    InstanceCreateTime: ready ? instance.base.InstanceCreateTime : undefined,
    LatestRestorableTime: backedUp ? latestBackup(instance.base.InstanceCreateTime) : undefined,
    PendingModifiedValues: pendingValues(instance),
    TagList: tagList(instance.tags),
    SecondaryAvailabilityZone: settings.MultiAZ ? otherZone(scope.region, settings.AvailabilityZone) : undefined,
    DBSubnetGroup: viewSubnetGroup(rds, settings.DBSubnetGroupName),
    DBSecurityGroups: (settings.DBSecurityGroups ?? []).map((name) => ({
      DBSecurityGroupName: name,
      Status: "active",
    })),
    VpcSecurityGroups: securityGroups(instance),
    DBParameterGroups: [
      {
        DBParameterGroupName: parameterGroupOf(settings),
        ParameterApplyStatus: instance.parametersAwaitReboot ? "pending-reboot" : "in-sync",
      },
    ],
    OptionGroupMemberships: optionGroups(instance),
    DomainMemberships: domains(settings),
    CertificateDetails: {
      CAIdentifier: settings.CACertificateIdentifier,
      ValidTill: ready ? certificateEnd : undefined,
    },
    KmsKeyId: settings.StorageEncrypted ? (settings.KmsKeyId ?? keyArn(scope, "default-rds")) : undefined,
    CustomerOwnedIpEnabled: settings.EnableCustomerOwnedIp,
    IAMDatabaseAuthenticationEnabled: settings.EnableIAMDatabaseAuthentication,
    EnabledCloudwatchLogsExports: settings.EnableCloudwatchLogsExports?.length
      ? settings.EnableCloudwatchLogsExports
      : undefined,
    MonitoringRoleArn: monitored ? settings.MonitoringRoleArn : undefined,
    EnhancedMonitoringResourceArn: monitored
      ? arnIn(scope, "logs", `log-group:RDSOSMetrics:log-stream:${resourceId}`)
      : undefined,
    ...viewInsights(scope, settings),
    MasterUserSecret: viewSecret(scope, settings, resourceId),
    DBClusterIdentifier: instance.cluster?.name,
    AssociatedRoles: viewRoles(rds.instanceRoles, instance),
    DBInstanceAutomatedBackupsReplications: replicationsOf(rds, instance),
    ReadReplicaSourceDBInstanceIdentifier: replicaOf && nameOf(replicaOf),
    ReadReplicaDBInstanceIdentifiers: [...instance.replicas].map(nameOf),
    ReplicaMode: replicaOf && settings.ReplicaMode,
    StatusInfos: replicaOf && [{ StatusType: "read replication", Normal: true, Status: "replicating" }],
  };
}
