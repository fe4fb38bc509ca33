import { type Tenant } from "@hawser/testkit";

/** Makes the resources of community.yaml straight in AWS, and resolves to the values of its `$` words. */
export async function makeOldResources(tenant: Tenant): Promise<Record<string, string>> {
  const [rds, ecs, mq, gateway] = ["rds", "ecs", "mq", "apigatewayv2"].map(
    (service) => (operation: string, input: object) => tenant.outside(service, operation, input),
  ) as any;
  const login = { MasterUsername: "keeper", MasterUserPassword: "example-only-password" };
  const small = { ...login, DBInstanceClass: "db.t3.micro", Engine: "postgres", AllocatedStorage: 20 };
  await rds("CreateDBInstance", {
    ...small,
    DBInstanceIdentifier: "ledger",
    PreferredBackupWindow: "03:00-04:00",
    EnableIAMDatabaseAuthentication: true,
    Tags: [
      { Key: "audited", Value: "no" },
      { Key: "crossplane-kind", Value: "rdsinstance.database.aws.crossplane.io" },
    ],
  });
  await rds("CreateDBInstance", { ...small, DBInstanceIdentifier: "reports-prod", DBName: "reports" });
  const aurora = { DBClusterIdentifier: "orders-prod", Engine: "aurora-postgresql" };
  await rds("CreateDBCluster", { ...aurora, ...login });
  await rds("CreateDBInstance", { ...aurora, DBInstanceIdentifier: "orders-1", DBInstanceClass: "db.r6g.large" });
  const group = { DBParameterGroupName: "tuned" };
  await rds("CreateDBParameterGroup", { ...group, DBParameterGroupFamily: "postgres16", Description: "Tuned" });
  const Parameters = [{ ParameterName: "work_mem", ParameterValue: "8192", ApplyMethod: "immediate" }];
  await rds("ModifyDBParameterGroup", { ...group, Parameters });

  const settings = [{ name: "containerInsights", value: "enabled" }];
  const { cluster } = await ecs("CreateCluster", {
    clusterName: "shop-prod",
    capacityProviders: ["FARGATE"],
    settings,
  });
  const revision = (tag) => ({
    family: "web",
    containerDefinitions: [
      {
        name: "web",
        image: `registry.example.com/web:${tag}`,
        memory: 128,
        resourceRequirements: [{ type: "GPU", value: "1" }],
      },
    ],
    volumes: [{ name: "cache", host: { sourcePath: "/cache" } }],
  });
  const { taskDefinition } = await ecs("RegisterTaskDefinition", revision(1));
  // Some other object's.
  await ecs("RegisterTaskDefinition", revision(2));
  await ecs("CreateService", {
    cluster: "shop-prod",
    serviceName: "web",
    taskDefinition: taskDefinition.taskDefinitionArn,
    desiredCount: 0,
    deploymentConfiguration: { maximumPercent: 150, minimumHealthyPercent: 50 },
    placementStrategy: [{ type: "binpack", field: "memory" }],
  });

  const { BrokerId } = await mq("CreateBroker", {
    BrokerName: "jobs",
    EngineType: "ActiveMQ",
    EngineVersion: "5.18",
    AutoMinorVersionUpgrade: true,
    HostInstanceType: "mq.m5.large",
    DeploymentMode: "SINGLE_INSTANCE",
    PubliclyAccessible: false,
    Logs: { Audit: true },
    Users: [{ Username: "keeper", Password: login.MasterUserPassword }],
  });
  const { ApiId } = await gateway("CreateApi", { Name: "shop", ProtocolType: "HTTP" });
  const { IntegrationId } = await gateway("CreateIntegration", {
    ApiId,
    IntegrationType: "HTTP_PROXY",
    IntegrationMethod: "GET",
    IntegrationUri: "https://example.com/orders",
    PayloadFormatVersion: "1.0",
    TimeoutInMillis: 5000,
    ResponseParameters: { 500: { "overwrite:statuscode": "503", "append:header.retry-after": "5" } },
  });
  return {
    CLUSTER_ARN: cluster.clusterArn,
    FIRST_REVISION_ARN: taskDefinition.taskDefinitionArn,
    BROKER_ID: BrokerId,
    API_ID: ApiId,
    INTEGRATION_ID: IntegrationId,
  };
}
