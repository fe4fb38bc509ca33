/** All that a region holds, read with the SDK alone. Nothing here comes from the kinds' configs or binding tables. */
import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { ECS } from "@aws-sdk/client-ecs";
import { Mq } from "@aws-sdk/client-mq";
import { RDS } from "@aws-sdk/client-rds";
import type { AwsStandIn } from "@hawser/sandbox";
import { SECRET_ACCESS_KEY } from "../support/tenant.ts";

/** Such as `{ type: "rds/DBInstance", value: { DBInstanceIdentifier: … } }`. */
export interface Found {
  type: string;
  value: any;
}

interface Reading {
  aws: AwsStandIn;
  where: { account: string; region: string };
  add: (type: string, value: object) => void;
}

export async function readBack(aws: AwsStandIn, account: string, regions: string[]): Promise<Found[]> {
  const found: Found[] = [];
  const services = [
    ["rds", RDS, readRds],
    ["ecs", ECS, readEcs],
    ["mq", Mq, readMq],
    ["apigatewayv2", ApiGatewayV2, readGateway],
  ] as const;
  for (const region of regions) {
    for (const [service, Client, read] of services) {
      const credentials = { accessKeyId: `AKID${account}`, secretAccessKey: SECRET_ACCESS_KEY };
      const client = new Client({ region, credentials, endpoint: aws.endpoint, defaultsMode: "standard" });
      const add = (type: string, { $metadata, ...value }: any) =>
        void found.push({ type: `${service}/${type}`, value });
      await read(client as never, { aws, where: { account, region }, add }).finally(() => client.destroy());
    }
  }
  return found;
}

async function readRds(rds: RDS, { aws, where, add }: Reading) {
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
}

async function readEcs(ecs: ECS, { add }: Reading) {
  const include: ["TAGS"] = ["TAGS"];
  for (const cluster of (await ecs.listClusters({})).clusterArns ?? []) {
    const described = await ecs.describeClusters({
      clusters: [cluster],
      include: ["TAGS", "SETTINGS", "CONFIGURATIONS"],
    });
    add("Cluster", described.clusters![0]!);
    for (const service of (await ecs.listServices({ cluster })).serviceArns ?? []) {
      add("Service", (await ecs.describeServices({ cluster, services: [service], include })).services![0]!);
    }
  }
  for (const arn of (await ecs.listTaskDefinitions({})).taskDefinitionArns ?? []) {
    const { taskDefinition, tags } = await ecs.describeTaskDefinition({ taskDefinition: arn, include });
    add("TaskDefinition", { ...taskDefinition, tags });
  }
  const { capacityProviders = [] } = await ecs.describeCapacityProviders({ include });
  for (const provider of capacityProviders)
    if (!provider.name!.startsWith("FARGATE")) add("CapacityProvider", provider);
  for (const setting of (await ecs.listAccountSettings({ effectiveSettings: false })).settings ?? []) {
    add("Setting", setting);
  }
}

async function readMq(mq: Mq, { aws, where, add }: Reading) {
  for (const { BrokerId } of (await mq.listBrokers({})).BrokerSummaries ?? []) {
    const broker = await mq.describeBroker({ BrokerId });
    add("Broker", broker);
    for (const { Username } of broker.Users ?? []) {
      const Password = aws.brokerPassword(BrokerId!, Username!, where);
      add("User", { ...(await mq.describeUser({ BrokerId, Username })), Password });
    }
  }
  for (const { Id: ConfigurationId } of (await mq.listConfigurations({})).Configurations ?? []) {
    const configuration = await mq.describeConfiguration({ ConfigurationId });
    const ConfigurationRevision = String(configuration.LatestRevision!.Revision);
    const { Data = "" } = await mq.describeConfigurationRevision({ ConfigurationId, ConfigurationRevision });
    add("Configuration", { ...configuration, Data: Buffer.from(Data, "base64").toString() });
  }
}

async function readGateway(gateway: ApiGatewayV2, { add }: Reading) {
  const each = async <T extends object>(type: string, listing: Promise<{ Items?: T[] | undefined }>) => {
    const { Items = [] } = await listing;
    for (const item of Items) add(type, item);
    return Items;
  };
  for (const { ApiId } of await each("Api", gateway.getApis({}))) {
    await each("Authorizer", gateway.getAuthorizers({ ApiId }));
    await each("Model", gateway.getModels({ ApiId }));
    await each("Deployment", gateway.getDeployments({ ApiId }));
    await each("Stage", gateway.getStages({ ApiId }));
    for (const { IntegrationId } of await each("Integration", gateway.getIntegrations({ ApiId }))) {
      await each("IntegrationResponse", gateway.getIntegrationResponses({ ApiId, IntegrationId }));
    }
    for (const { RouteId } of await each("Route", gateway.getRoutes({ ApiId }))) {
      await each("RouteResponse", gateway.getRouteResponses({ ApiId, RouteId }));
    }
  }
  for (const { DomainName } of await each("DomainName", gateway.getDomainNames({}))) {
    await each("ApiMapping", gateway.getApiMappings({ DomainName }));
  }
  await each("VpcLink", gateway.getVpcLinks({}));
}
