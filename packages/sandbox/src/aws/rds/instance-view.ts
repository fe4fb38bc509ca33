import type { DBInstance, DomainMembership, OptionGroupMembership, PendingModifiedValues } from "@aws-sdk/client-rds";
import type { Scope } from "../account.ts";
import { arnIn } from "../arn.ts";
import { majorVersion } from "./engines.ts";
import { type Changes, domainSettings, keyArn, type Settings } from "./settings.ts";
import { type Instance, type RdsState, statusOf } from "./state.ts";
import { viewSubnetGroup } from "./subnet-groups.ts";
import { tagList } from "./tag-list.ts";

const backupInterval = 5 * 60_000;

export function instanceArn(scope: Scope, { region, settings }: Instance): string {
  return arnIn({ ...scope, region }, "rds", `db:${settings.DBInstanceIdentifier}`);
}

export function optionGroupOf({ OptionGroupName, Engine, EngineVersion }: Settings): string {
  return OptionGroupName ?? `default:${Engine}-${majorVersion(Engine, EngineVersion).replace(".", "-")}`;
}

export function parameterGroupOf({ DBParameterGroupName, Engine, EngineVersion }: Settings): string {
  const separator = Engine.includes("-") ? "-" : "";
  return DBParameterGroupName ?? `default.${Engine}${separator}${majorVersion(Engine, EngineVersion)}`;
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
      FQDN: settings.DomainFqdn,
      IAMRoleName: settings.DomainIAMRoleName,
      OU: settings.DomainOu,
      AuthSecretArn: settings.DomainAuthSecretArn,
      DnsIps: settings.DomainDnsIps,
    },
  ];
}

function pendingValues({ deferred, operation }: Instance): PendingModifiedValues {
  const pending: Changes = { ...operation?.applying, ...deferred };
  return {
    ...pending,
    IAMDatabaseAuthenticationEnabled: pending.EnableIAMDatabaseAuthentication,
    MasterUserPassword: operation?.status === "resetting-master-credentials" ? "****" : undefined,
  };
}

function latestRestorableTime({ base, settings }: Instance): Date | undefined {
  if (settings.BackupRetentionPeriod === 0) return undefined;
  const lastBackup = Math.floor(Date.now() / backupInterval) * backupInterval;
  return new Date(Math.max(lastBackup, base.InstanceCreateTime?.getTime() ?? 0));
}

export function otherZone(region: string, zone: string | undefined): string {
  return zone === `${region}b` ? `${region}a` : `${region}b`;
}

/** Members that requests and responses name alike come through the spread; the encoder drops the others. */
export function viewInstance(rds: RdsState, instance: Instance): DBInstance {
  const { scope } = rds;
  const { settings, resourceId, replicaOf } = instance;
  const ready = statusOf(instance) !== "creating";
  const insights = settings.EnablePerformanceInsights === true;
  const monitored = settings.MonitoringInterval !== 0;
  const nameOf = (other: Instance): string =>
    other.region === scope.region ? other.settings.DBInstanceIdentifier : instanceArn(scope, other);
  const host = `${settings.DBInstanceIdentifier}.c${scope.account.id}.${scope.region}.rds.amazonaws.com`;
  return {
    ...instance.base,
    ...settings,
    DBInstanceArn: instanceArn(scope, instance),
    DbiResourceId: resourceId,
    DBInstanceStatus: statusOf(instance),
    Endpoint: ready ? { Address: host, Port: settings.Port, HostedZoneId: "Z0000000000000" } : undefined,
    // Not the listening port: AWS reports 0 here for an instance outside a cluster.
    DbInstancePort: 0,
    InstanceCreateTime: ready ? instance.base.InstanceCreateTime : undefined,
    LatestRestorableTime: ready ? latestRestorableTime(instance) : undefined,
    PendingModifiedValues: pendingValues(instance),
    TagList: tagList(instance.tags),
    SecondaryAvailabilityZone: settings.MultiAZ ? otherZone(scope.region, settings.AvailabilityZone) : undefined,
    DBSubnetGroup: viewSubnetGroup(rds, settings.DBSubnetGroupName),
    DBSecurityGroups: (settings.DBSecurityGroups ?? []).map((name) => ({
      DBSecurityGroupName: name,
      Status: "active",
    })),
    VpcSecurityGroups: settings.VpcSecurityGroupIds?.map((id) => ({ VpcSecurityGroupId: id, Status: "active" })),
    DBParameterGroups: [
      {
        DBParameterGroupName: parameterGroupOf(settings),
        ParameterApplyStatus: instance.parametersAwaitReboot ? "pending-reboot" : "in-sync",
      },
    ],
    OptionGroupMemberships: optionGroups(instance),
    DomainMemberships: domains(settings),
    CertificateDetails: { CAIdentifier: settings.CACertificateIdentifier },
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
    PerformanceInsightsEnabled: insights,
    PerformanceInsightsKMSKeyId: insights
      ? (settings.PerformanceInsightsKMSKeyId ?? keyArn(scope, "default-rds"))
      : undefined,
    PerformanceInsightsRetentionPeriod: insights ? (settings.PerformanceInsightsRetentionPeriod ?? 7) : undefined,
    MasterUserSecret: settings.ManageMasterUserPassword
      ? {
          SecretArn: arnIn(scope, "secretsmanager", `secret:rds!${resourceId.toLowerCase()}`),
          SecretStatus: "active",
          KmsKeyId: settings.MasterUserSecretKmsKeyId ?? keyArn(scope, "default-secretsmanager"),
        }
      : undefined,
    ReadReplicaSourceDBInstanceIdentifier: replicaOf && nameOf(replicaOf),
    ReadReplicaDBInstanceIdentifiers: [...instance.replicas].map(nameOf),
    ReplicaMode: replicaOf && settings.ReplicaMode,
    StatusInfos: replicaOf && [{ StatusType: "read replication", Normal: true, Status: "replicating" }],
  };
}
