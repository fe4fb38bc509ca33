import type { DBCluster, DBInstance, DBProxyTarget } from "@aws-sdk/client-rds";
import { type Discovery, discoveryRule as rule, type Lookup, type Whereabouts } from "@hawser/binding";
import type * as Types from "../generated/index.ts";

/** DocumentDB and Neptune answer through RDS's API too, and belong to other providers. */
const isRds = (engine = ""): boolean => !/^(docdb|neptune)/.test(engine);

/** No name that a user chooses has a dot or a colon. */
const isDefaultGroup = (name = ""): boolean => /^default($|[.:])/.test(name);

const ifDefault = <Path extends string>(path: Path, name: string | undefined): Path[] =>
  isDefaultGroup(name) ? [path] : [];

const roles = ({ parent }: Lookup): Whereabouts[] =>
  ((parent as DBCluster | DBInstance).AssociatedRoles ?? []).map(({ RoleArn }) => ({ place: { roleArn: RoleArn } }));

/** A cluster is listed along with each of its members, which were never registered themselves. */
async function proxyTargets({ items, place }: Lookup): Promise<Whereabouts[]> {
  const targets = await items<DBProxyTarget>("DescribeDBProxyTargets", "Targets", { DBProxyName: place.dbProxyName });
  return targets.flatMap(({ Type, RdsResourceId, TrackedClusterId }) => {
    const isCluster = Type === "TRACKED_CLUSTER";
    if (!isCluster && (Type !== "RDS_INSTANCE" || TrackedClusterId)) return [];
    const field = isCluster ? "dbClusterIdentifier" : "dbInstanceIdentifier";
    return { place: { targetGroupName: "default", [field]: RdsResourceId } };
  });
}

export const discovery: Discovery = {
  page: "Marker",
  kinds: {
    Cluster: rule<Types.ClusterTypes>({
      only: ({ Engine }) => isRds(Engine),
      leaveOut: ({ Engine, DBClusterInstanceClass, DBClusterParameterGroup, DBSubnetGroup }) => [
        ...(["availabilityZones", "caCertificateIdentifier", "clusterMembers", "masterUserSecretKmsKeyId"] as const),
        ...(Engine?.startsWith("aurora") && !DBClusterInstanceClass ? (["allocatedStorage", "iops"] as const) : []),
        ...ifDefault("dbClusterParameterGroupName", DBClusterParameterGroup),
        ...ifDefault("dbSubnetGroupName", DBSubnetGroup),
      ],
    }),
    ClusterActivityStream: {
      find: ({ parent }) => (((parent as DBCluster).ActivityStreamStatus ?? "stopped") === "stopped" ? [] : [{}]),
    },
    ClusterEndpoint: rule<Types.ClusterEndpointTypes>({
      only: ({ EndpointType }) => EndpointType?.toUpperCase() === "CUSTOM",
    }),
    ClusterInstance: rule<Types.ClusterInstanceTypes>({
      // A Multi-AZ cluster makes its own instances, and Application Auto Scaling its own replicas.
      only: ({ Engine, DBInstanceIdentifier }) =>
        Engine?.startsWith("aurora") === true && !DBInstanceIdentifier?.startsWith("application-autoscaling-"),
      // The cluster decides most of these.
      leaveOut: ({ DBParameterGroups, DBSubnetGroup }) => [
        ...(["availabilityZone", "caCertIdentifier", "engineVersion", "preferredBackupWindow"] as const),
        ...ifDefault("dbParameterGroupName", DBParameterGroups?.[0]?.DBParameterGroupName),
        ...ifDefault("dbSubnetGroupName", DBSubnetGroup?.DBSubnetGroupName),
      ],
    }),
    ClusterParameterGroup: rule<Types.ClusterParameterGroupTypes>({
      only: (group) => !isDefaultGroup(group.DBClusterParameterGroupName) && isRds(group.DBParameterGroupFamily),
    }),
    ClusterRoleAssociation: { find: roles },
    ClusterSnapshot: rule<Types.ClusterSnapshotTypes>({
      listWith: { SnapshotType: "manual" },
      only: ({ Engine }) => isRds(Engine),
    }),
    DBInstanceAutomatedBackupsReplication: rule<Types.DBInstanceAutomatedBackupsReplicationTypes>({
      // The region's own instances have their backups in this listing too.
      only: ({ DBInstanceArn, DBInstanceAutomatedBackupsArn }) =>
        DBInstanceArn?.split(":")[3] !== DBInstanceAutomatedBackupsArn?.split(":")[3],
      label: ({ DBInstanceIdentifier }) => DBInstanceIdentifier,
    }),
    DBSnapshotCopy: {
      listWith: { SnapshotType: "manual" },
      // AWS names the source only of a copy from another region or account.
      shares: {
        kind: "Snapshot",
        claims: ({ resource, tags }) =>
          resource.SourceDBSnapshotIdentifier !== undefined || /^dbsnapshotcopy\./.test(tags["crossplane-kind"] ?? ""),
      },
    },
    GlobalCluster: rule<Types.GlobalClusterTypes>({ only: ({ Engine }) => isRds(Engine) }),
    Instance: rule<Types.InstanceTypes>({
      only: ({ DBClusterIdentifier }) => DBClusterIdentifier === undefined,
      leaveOut: ({ StorageType = "", DBParameterGroups, DBSubnetGroup, OptionGroupMemberships }) => [
        ...(["availabilityZone", "caCertIdentifier", "masterUserSecretKmsKeyId"] as const),
        // Other storage has a baseline that follows its size.
        ...(StorageType.startsWith("io") ? [] : (["iops", "storageThroughput"] as const)),
        ...ifDefault("parameterGroupName", DBParameterGroups?.[0]?.DBParameterGroupName),
        ...ifDefault("optionGroupName", OptionGroupMemberships?.[0]?.OptionGroupName),
        ...ifDefault("dbSubnetGroupName", DBSubnetGroup?.DBSubnetGroupName),
      ],
    }),
    InstanceRoleAssociation: { find: roles },
    InstanceState: { onRequest: true },
    OptionGroup: rule<Types.OptionGroupTypes>({ only: ({ OptionGroupName }) => !isDefaultGroup(OptionGroupName) }),
    ParameterGroup: rule<Types.ParameterGroupTypes>({
      only: (group) => !isDefaultGroup(group.DBParameterGroupName) && isRds(group.DBParameterGroupFamily),
    }),
    ProxyEndpoint: rule<Types.ProxyEndpointTypes>({ only: ({ IsDefault }) => !IsDefault }),
    ProxyTarget: { find: proxyTargets },
    Snapshot: { listWith: { SnapshotType: "manual" } },
    SubnetGroup: rule<Types.SubnetGroupTypes>({
      only: ({ DBSubnetGroupName = "" }) => !/^default(-vpc-[0-9a-f]+)?$/.test(DBSubnetGroupName),
    }),
  },
};
