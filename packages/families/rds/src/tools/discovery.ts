import type { DBCluster, DBInstance, DBProxyTarget } from "@aws-sdk/client-rds";
import { type Completion, type Discovery, discoveryRule as rule, type Imported } from "@hawser/binding";
import type { Lookup, Omission, Whereabouts } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

/** DocumentDB and Neptune answer through RDS's API too, and belong to other providers. */
const isRds = (engine = ""): boolean => !/^(docdb|neptune)/.test(engine);

/** No name that a user chooses has a dot or a colon. */
const isDefaultGroup = (name = ""): boolean => /^default($|[.:])/.test(name);

const ifDefault = <Path extends string>(path: Path, name: string | undefined): Path[] =>
  isDefaultGroup(name) ? [path] : [];

/** Each of these was the default in its time. */
const ifDefaultAuthority = <Path extends string>(path: Path, authority: string | undefined): Path[] =>
  /^rds-ca-(\d{4}|rsa2048-g1)$/.test(authority ?? "") ? [path] : [];

/** Whether someone chose the volume's speed. Otherwise it follows the size, and a manifest must not pin it. */
function isTuned(volume: Types.InstanceTypes["observation"]): boolean {
  const { engine = "", storageType, allocatedStorage = 0, iops = 0, storageThroughput = 0 } = volume;
  if (storageType !== "gp3") return storageType?.startsWith("io") === true;
  const striped = !engine.includes("sqlserver") && allocatedStorage >= (engine.includes("oracle") ? 200 : 400);
  return striped ? iops > 12_000 || storageThroughput > 500 : iops > 3000 || storageThroughput > 125;
}

const zoneOmitted = (what: string, value: unknown): Omission[] =>
  value === undefined ? [] : [{ what, value, why: "AWS does not say whether it or a person chose that" }];

const passwordOmitted = (what: string, managedOrInherited: unknown): Omission[] =>
  managedOrInherited ? [] : [{ what, why: "AWS does not report passwords" }];

function copySource({ resource }: Imported<Types.DBSnapshotCopyTypes>): Completion<Types.DBSnapshotCopyTypes> {
  const source = resource.SourceDBSnapshotIdentifier;
  if (source) return { settings: { sourceDbSnapshotIdentifier: source } };
  return { omissions: [{ what: "sourceDbSnapshotIdentifier", why: "AWS does not report this copy's source" }] };
}

/** AWS returns asterisks for a password, which a create would then set. */
function withoutMasked({ have }: Imported<Types.OptionGroupTypes>): Completion<Types.OptionGroupTypes> {
  const omissions: Omission[] = [];
  const option = (have.option ?? []).map(({ optionSettings = [], ...rest }) => {
    const masked = optionSettings.filter(({ value = "" }) => /^\*{4,}$/.test(value));
    for (const { name = "" } of masked) {
      omissions.push({ what: `${name} of option ${rest.optionName ?? ""}`, why: "AWS does not report passwords" });
    }
    return { ...rest, optionSettings: optionSettings.filter((setting) => !masked.includes(setting)) };
  });
  return { settings: { option }, omissions };
}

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
      leaveOut: ({ Engine, DBClusterInstanceClass, DBClusterParameterGroup, DBSubnetGroup }, have) => [
        ...(["availabilityZones", "clusterMembers"] as const),
        ...ifDefaultAuthority("caCertificateIdentifier", have.caCertificateIdentifier),
        ...(Engine?.startsWith("aurora") && !DBClusterInstanceClass ? (["allocatedStorage", "iops"] as const) : []),
        ...ifDefault("dbClusterParameterGroupName", DBClusterParameterGroup),
        ...ifDefault("dbSubnetGroupName", DBSubnetGroup),
      ],
      keepZero: ["autoMinorVersionUpgrade"],
      complete: ({ resource: { AvailabilityZones, MasterUserSecret, ReplicationSourceIdentifier } }) => ({
        omissions: [
          ...zoneOmitted("availabilityZones", AvailabilityZones?.toSorted()),
          ...passwordOmitted("masterPasswordSecretRef", MasterUserSecret ?? ReplicationSourceIdentifier),
        ],
      }),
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
      leaveOut: ({ DBParameterGroups, DBSubnetGroup }, have) => [
        "availabilityZone",
        // The cluster decides these.
        ...(["engineVersion", "preferredBackupWindow"] as const),
        ...ifDefaultAuthority("caCertIdentifier", have.caCertIdentifier),
        ...ifDefault("dbParameterGroupName", DBParameterGroups?.[0]?.DBParameterGroupName),
        ...ifDefault("dbSubnetGroupName", DBSubnetGroup?.DBSubnetGroupName),
      ],
      complete: ({ resource }) => ({ omissions: zoneOmitted("availabilityZone", resource.AvailabilityZone) }),
    }),
    ClusterParameterGroup: rule<Types.ClusterParameterGroupTypes>({
      only: (group) => !isDefaultGroup(group.DBClusterParameterGroupName) && isRds(group.DBParameterGroupFamily),
    }),
    ClusterRoleAssociation: { find: roles },
    ClusterSnapshot: rule<Types.ClusterSnapshotTypes>({
      listWith: { SnapshotType: "manual" },
      only: ({ Engine }) => isRds(Engine),
      complete({ resource: { SourceDBClusterSnapshotArn: value } }) {
        const why = "no kind copies a cluster's snapshot, so a create would take a new one";
        return { omissions: value ? [{ what: "the copy's source", value, why }] : [] };
      },
    }),
    DBInstanceAutomatedBackupsReplication: rule<Types.DBInstanceAutomatedBackupsReplicationTypes>({
      // The region's own instances have their backups in this listing too.
      only: ({ DBInstanceArn, DBInstanceAutomatedBackupsArn }) =>
        DBInstanceArn?.split(":")[3] !== DBInstanceAutomatedBackupsArn?.split(":")[3],
      label: ({ DBInstanceIdentifier }) => DBInstanceIdentifier,
    }),
    DBSnapshotCopy: rule<Types.DBSnapshotCopyTypes>({
      listWith: { SnapshotType: "manual" },
      // The SDK promises a source only for a copy from another region or account, though others have one too.
      shares: {
        kind: "Snapshot",
        claims: ({ resource, tags }) =>
          resource.SourceDBSnapshotIdentifier !== undefined || /^dbsnapshotcopy\./.test(tags["crossplane-kind"] ?? ""),
      },
      complete: copySource,
    }),
    GlobalCluster: rule<Types.GlobalClusterTypes>({ only: ({ Engine }) => isRds(Engine) }),
    Instance: rule<Types.InstanceTypes>({
      only: ({ DBClusterIdentifier }) => DBClusterIdentifier === undefined,
      leaveOut: (_resource, have) => [
        "availabilityZone",
        ...(isTuned(have) ? [] : (["iops", "storageThroughput"] as const)),
        ...ifDefaultAuthority("caCertIdentifier", have.caCertIdentifier),
        ...ifDefault("parameterGroupName", have.parameterGroupName),
        ...ifDefault("optionGroupName", have.optionGroupName),
        ...ifDefault("dbSubnetGroupName", have.dbSubnetGroupName),
      ],
      complete: ({ resource, have }) => ({
        omissions: [
          // Nobody can choose the zone of a Multi-AZ instance.
          ...zoneOmitted("availabilityZone", have.multiAz ? undefined : resource.AvailabilityZone),
          ...passwordOmitted("passwordSecretRef", resource.MasterUserSecret ?? have.replicateSourceDb),
        ],
      }),
    }),
    InstanceRoleAssociation: { find: roles },
    InstanceState: { onRequest: true },
    OptionGroup: rule<Types.OptionGroupTypes>({
      only: ({ OptionGroupName }) => !isDefaultGroup(OptionGroupName),
      complete: withoutMasked,
    }),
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
