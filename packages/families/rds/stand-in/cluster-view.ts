import type { ClusterPendingModifiedValues, DBCluster } from "@aws-sdk/client-rds";
import { streamMembers } from "./activity-streams.ts";
import { familyOf } from "./engines.ts";
import { globalClusterOf } from "./global-membership.ts";
import { certificateLifetime, latestBackup, viewInsights, viewSecret } from "./instance-view.ts";
import { viewRoles } from "./roles.ts";
import { keyArn } from "./settings.ts";
import type { Cluster, RdsState } from "./state.ts";
import { statusOr } from "./store.ts";
import { tagList } from "./tag-list.ts";

export function clusterHost({ scope }: RdsState, name: string, role = ""): string {
  return `${name}.cluster-${role}c${scope.account.id}.${scope.region}.rds.amazonaws.com`;
}

export function clusterParameterGroupOf({ settings }: Cluster): string {
  return settings.DBClusterParameterGroupName ?? `default.${familyOf(settings.Engine, settings.EngineVersion)}`;
}

function pendingValues({
  applying,
  deferred,
  operation,
  nextPassword,
}: Cluster): ClusterPendingModifiedValues | undefined {
  const pending = { ...applying, ...deferred };
  const resetting = nextPassword !== undefined || operation?.status === "resetting-master-credentials";
  // Waiters take even an empty element for a change that is still to come.
  if (Object.keys(pending).length === 0 && !resetting) return undefined;
  return {
    ...pending,
    IAMDatabaseAuthenticationEnabled: pending.EnableIAMDatabaseAuthentication,
    CertificateDetails: pending.CACertificateIdentifier ? { CAIdentifier: pending.CACertificateIdentifier } : undefined,
    MasterUserPassword: resetting ? "****" : undefined,
  };
}

/** Members that requests and responses name alike come through the spread; the encoder drops the others. */
export function viewCluster(rds: RdsState, cluster: Cluster): DBCluster {
  const { name, settings, resourceId } = cluster;
  const { CACertificateIdentifier: authority, Domain, OptionGroupName, EnableCloudwatchLogsExports: logs } = settings;
  const certificateEnd = new Date((cluster.base.ClusterCreateTime?.getTime() ?? 0) + certificateLifetime);
  const arn = rds.clusters.arn(cluster);
  const members = rds.membersOf(cluster);
  const replicas = rds.everywhere().flatMap(({ clusters }) =>
    clusters
      .all()
      .filter(({ replicationSource }) => replicationSource === arn)
      .map((each) => clusters.arn(each)),
  );
  const global = globalClusterOf(rds, cluster);
  const forwarding =
    settings.EnableGlobalWriteForwarding && global !== undefined && global.members[0]?.cluster !== cluster;
  return {
    ...cluster.base,
    ...settings,
    ...viewInsights(rds.scope, settings),
    ...streamMembers(cluster),
    DBClusterArn: arn,
    DbClusterResourceId: resourceId,
    Status: statusOr(cluster, cluster.stopped ? "stopped" : "available"),
    Endpoint: clusterHost(rds, name),
    ReaderEndpoint: settings.EngineMode === "serverless" ? undefined : clusterHost(rds, name, "ro-"),
    CustomEndpoints: rds.clusterEndpoints
      .all()
      .filter((each) => each.cluster === cluster)
      .map((each) => clusterHost(rds, each.name, "custom-")),
    EarliestRestorableTime: cluster.created,
    LatestRestorableTime: latestBackup(cluster.created),
    MultiAZ:
      settings.DBClusterInstanceClass !== undefined ||
      new Set(members.map((each) => each.settings.AvailabilityZone)).size > 1,
    DBClusterMembers: members.map((member, index) => ({
      DBInstanceIdentifier: member.settings.DBInstanceIdentifier,
      IsClusterWriter: index === 0,
      DBClusterParameterGroupStatus: member.clusterParametersAwaitReboot ? "pending-reboot" : "in-sync",
      PromotionTier: member.settings.PromotionTier,
    })),
    DBClusterParameterGroup: clusterParameterGroupOf(cluster),
    DBClusterOptionGroupMemberships: OptionGroupName
      ? [{ DBClusterOptionGroupName: OptionGroupName, Status: "in-sync" }]
      : undefined,
    DBSubnetGroup: settings.DBSubnetGroupName,
    VpcSecurityGroups: settings.VpcSecurityGroupIds?.map((id) => ({ VpcSecurityGroupId: id, Status: "active" })),
    AssociatedRoles: viewRoles(rds.clusterRoles, cluster),
    AutoMinorVersionUpgrade:
      settings.AutoMinorVersionUpgrade && members.every((member) => member.settings.AutoMinorVersionUpgrade),
    BacktrackWindow: settings.BacktrackWindow === 0 ? undefined : settings.BacktrackWindow,
    Capacity: settings.ScalingConfiguration?.MinCapacity,
    CertificateDetails: authority ? { CAIdentifier: authority, ValidTill: certificateEnd } : undefined,
    CrossAccountClone: false,
    DomainMemberships: Domain ? [{ Domain, IAMRoleName: settings.DomainIAMRoleName, Status: "joined" }] : [],
    EnabledCloudwatchLogsExports: logs?.length ? logs : undefined,
    GlobalClusterIdentifier: global?.name,
    GlobalWriteForwardingRequested: settings.EnableGlobalWriteForwarding,
    GlobalWriteForwardingStatus: forwarding ? "enabled" : undefined,
    HttpEndpointEnabled: settings.EnableHttpEndpoint,
    IAMDatabaseAuthenticationEnabled: settings.EnableIAMDatabaseAuthentication,
    InternetAccessGatewayEnabled: settings.EnableInternetAccessGateway,
    KmsKeyId: settings.StorageEncrypted ? (settings.KmsKeyId ?? keyArn(rds.scope, "default-rds")) : undefined,
    LimitlessDatabase: settings.EnableLimitlessDatabase ? { Status: "enabled" } : undefined,
    LocalWriteForwardingStatus: settings.EnableLocalWriteForwarding ? "enabled" : "disabled",
    MasterUserSecret: viewSecret(rds.scope, settings, resourceId),
    MonitoringRoleArn: settings.MonitoringInterval ? settings.MonitoringRoleArn : undefined,
    PendingModifiedValues: pendingValues(cluster),
    ReadReplicaIdentifiers: replicas,
    ReplicationSourceIdentifier: cluster.replicationSource,
    ScalingConfigurationInfo: settings.ScalingConfiguration,
    StorageType: settings.StorageType === "aurora" ? undefined : settings.StorageType,
    TagList: tagList(cluster.tags),
    VPCNetworkingEnabled: settings.EnableVPCNetworking,
  };
}
