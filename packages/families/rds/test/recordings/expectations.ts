import type { Expectations } from "@hawser/testkit";

/** docs/commands/import.md has the same list. */
function whyNotImported(value: any): string | undefined {
  const group = value.DBParameterGroupName ?? value.DBClusterParameterGroupName ?? value.OptionGroupName ?? "";
  const engine = value.Engine ?? value.DBParameterGroupFamily ?? "";
  if (/^(docdb|neptune)/.test(engine)) return "DocumentDB or Neptune";
  if (value.SnapshotType !== undefined) return value.SnapshotType === "manual" ? undefined : "automated snapshot";
  if (/^default[.:]/.test(group) || /^default(-vpc-\w+)?$/.test(value.DBSubnetGroupName ?? "")) return "default group";
  if (value.DBInstanceIdentifier?.startsWith("application-autoscaling-")) return "autoscaled replica";
  // Only Aurora lets a user add an instance to a cluster.
  if (value.DBInstanceIdentifier && value.DBClusterIdentifier && !engine.startsWith("aurora")) {
    return "made by its Multi-AZ cluster";
  }
  return undefined;
}

/** The table of gp3 storage in the RDS user guide. */
function isAtBaseline({ StorageType, Engine, AllocatedStorage, Iops, StorageThroughput }: any): boolean {
  if (StorageType !== "gp3") return !StorageType.startsWith("io");
  const from = /sqlserver/.test(Engine) ? Infinity : /oracle/.test(Engine) ? 200 : 400;
  const [iops, throughput] = AllocatedStorage < from ? [3000, 125] : [12_000, 500];
  return Iops <= iops && StorageThroughput <= throughput;
}

export default {
  statusOf: (value) => value.DBInstanceStatus ?? value.Status,
  statuses: [
    // A database serves while it is backed up.
    [/^backing-up$/, ["busy", "converging", "ready"]],
    // Someone stopped it on purpose, so it is neither broken nor on its way anywhere.
    [/^stopped$/, ["ready", "busy"]],
    [/^(storage-full|incompatible-.*)$/, ["failed"]],
  ],
  isUnfinished: (value) => Object.keys(value.PendingModifiedValues ?? {}).length > 0,
  whyNotImported,
  chosenByAws: [
    [/\.(\w*[pP]arameter|option|dbSubnet)GroupName$/, (name) => /^default($|[.:])/.test(name), "the default group"],
    [/\.caCert\w*Identifier$/, (id) => /^rds-ca-(2015|2019|rsa2048-g1)$/.test(id), "the default authority of its time"],
    [
      /^Instance\.availabilityZone$/,
      (_zone, { MultiAZ, PendingModifiedValues }) => MultiAZ || PendingModifiedValues?.MultiAZ,
      "Multi-AZ takes no zone",
    ],
    [/^Instance\.(iops|storageThroughput)$/, (_speed, instance) => isAtBaseline(instance), "it follows from the size"],
    [/^Cluster\.allocatedStorage$/, (_size, { Engine }) => Engine.startsWith("aurora"), "Aurora sizes itself"],
    [/^Cluster\.clusterMembers$/, () => true, "each member is a ClusterInstance"],
    [/^ClusterInstance\.(engineVersion|preferredBackupWindow)$/, () => true, "its cluster's"],
  ],
  zeroIsAChoice: /\.(autoMinorVersionUpgrade|enabled)$/,
  answer({ operation, input, subject }, usual) {
    const { TagList, SnapshotType } = subject.value;
    if (TagList && operation === "ListTagsForResource") return { TagList };
    const response = usual();
    if ((input.SnapshotType ?? SnapshotType) !== SnapshotType) return {};
    return input.Source
      ? { Parameters: response.Parameters?.filter(({ Source }) => Source === input.Source) }
      : response;
  },
} satisfies Expectations;
