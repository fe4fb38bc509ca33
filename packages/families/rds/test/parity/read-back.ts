import { RDS } from "@aws-sdk/client-rds";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, aws, where, add }) => {
  const rds = new RDS(config);
  const each = async <T>(type: string, items: T[] = [], arn: keyof T, more?: (item: T) => Promise<object> | object) => {
    for (const item of items) {
      const { TagList } = await rds.listTagsForResource({ ResourceName: item[arn] as string });
      add(type, { ...item, TagList, ...(await more?.(item)) });
    }
  };
  // No call returns a password, so the stand-in is asked.
  const password = (id?: string) => ({ MasterUserPassword: aws.masterPassword(id!, where) });

  const { DBInstances } = await rds.describeDBInstances({});
  await each("DBInstance", DBInstances, "DBInstanceArn", (instance) => password(instance.DbiResourceId));
  const { DBClusters } = await rds.describeDBClusters({});
  await each("DBCluster", DBClusters, "DBClusterArn", (cluster) => password(cluster.DBClusterIdentifier));
  const { DBClusterEndpoints = [] } = await rds.describeDBClusterEndpoints({});
  const customEndpoints = DBClusterEndpoints.filter(({ EndpointType }) => EndpointType === "CUSTOM");
  await each("DBClusterEndpoint", customEndpoints, "DBClusterEndpointArn");
  await each("DBSubnetGroup", (await rds.describeDBSubnetGroups({})).DBSubnetGroups, "DBSubnetGroupArn");
  await each("OptionGroup", (await rds.describeOptionGroups({})).OptionGroupsList, "OptionGroupArn");
  const { EventSubscriptionsList } = await rds.describeEventSubscriptions({});
  await each("EventSubscription", EventSubscriptionsList, "EventSubscriptionArn");
  const { DBInstanceAutomatedBackups } = await rds.describeDBInstanceAutomatedBackups({});
  await each("DBInstanceAutomatedBackup", DBInstanceAutomatedBackups, "DBInstanceAutomatedBackupsArn");

  // Global clusters are listed in every region, and so would bring in those of other cases.
  const local = aws.inventory(where).flatMap(({ kind, name }) => (kind === "GlobalCluster" ? name : []));
  const { GlobalClusters = [] } = await rds.describeGlobalClusters({});
  const globalClusters = GlobalClusters.filter((cluster) => local.includes(cluster.GlobalClusterIdentifier!));
  await each("GlobalCluster", globalClusters, "GlobalClusterArn");

  const { DBParameterGroups } = await rds.describeDBParameterGroups({});
  await each("DBParameterGroup", DBParameterGroups, "DBParameterGroupArn", ({ DBParameterGroupName }) =>
    rds.describeDBParameters({ DBParameterGroupName, Source: "user" }),
  );
  const { DBClusterParameterGroups } = await rds.describeDBClusterParameterGroups({});
  await each("DBClusterParameterGroup", DBClusterParameterGroups, "DBClusterParameterGroupArn", (group) =>
    rds.describeDBClusterParameters({ DBClusterParameterGroupName: group.DBClusterParameterGroupName, Source: "user" }),
  );
  const { DBSnapshots } = await rds.describeDBSnapshots({});
  await each("DBSnapshot", DBSnapshots, "DBSnapshotArn", ({ DBSnapshotIdentifier }) =>
    rds.describeDBSnapshotAttributes({ DBSnapshotIdentifier }),
  );
  const { DBClusterSnapshots } = await rds.describeDBClusterSnapshots({});
  await each("DBClusterSnapshot", DBClusterSnapshots, "DBClusterSnapshotArn", ({ DBClusterSnapshotIdentifier }) =>
    rds.describeDBClusterSnapshotAttributes({ DBClusterSnapshotIdentifier }),
  );
  await each("DBProxy", (await rds.describeDBProxies({})).DBProxies, "DBProxyArn", async ({ DBProxyName }) => ({
    ...(await rds.describeDBProxyTargetGroups({ DBProxyName })),
    ...(await rds.describeDBProxyTargets({ DBProxyName })),
  }));
  const { DBProxyEndpoints = [] } = await rds.describeDBProxyEndpoints({});
  const addedEndpoints = DBProxyEndpoints.filter(({ IsDefault }) => !IsDefault);
  await each("DBProxyEndpoint", addedEndpoints, "DBProxyEndpointArn");
};

export default readBack;
