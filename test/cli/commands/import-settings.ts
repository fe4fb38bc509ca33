/** An import keeps each setting that someone chose, or says that it left it out. */
import { effects } from "@hawser/sandbox";
import { Tenant } from "@hawser/testkit";
import { expect, test } from "vitest";
import { world } from "../../e2e/contract/support/world.ts";
import { fromYaml, hawser } from "../operator.ts";

const Password = "example-only-password";

/** What `import --manage` prints, which must plan no change. Each object's `forProvider` is under its name. */
async function imported(tenant: Tenant, args: string) {
  const { code, stdout, stderr } = await hawser(tenant, ["import", ...args.split(" "), "--manage"]);
  expect(code, stderr).toBe(0);
  const objects = fromYaml(stdout);
  const plan = await hawser(tenant, ["plan", "-"], { input: stdout });
  expect(plan.stdout).toContain(`No changes: ${objects.length} unchanged.`);
  const specs = Object.fromEntries(objects.map(({ metadata, spec }) => [metadata.name, spec.forProvider]));
  return { specs, comments: stdout.match(/^# .*/gm) ?? [], stderr };
}

const makeInstance = (tenant: Tenant, DBInstanceIdentifier: string, more: object = {}) =>
  tenant.outside("rds", "CreateDBInstance", {
    ...{ DBInstanceIdentifier, Engine: "postgres", DBInstanceClass: "db.m6g.large", AllocatedStorage: 20 },
    ...{ MasterUsername: "app", MasterUserPassword: Password, ...more },
  });

const makeBroker = (tenant: Tenant, BrokerName: string, more: object = {}) =>
  tenant.outside("mq", "CreateBroker", {
    ...{ BrokerName, EngineType: "RABBITMQ", EngineVersion: "3.13", HostInstanceType: "mq.m5.large" },
    ...{ DeploymentMode: "SINGLE_INSTANCE", PubliclyAccessible: false, Users: [{ Username: "admin", Password }] },
    ...more,
  });

test.concurrent("import keeps a tuned volume's speed and a chosen authority, and pins no baseline", async () => {
  const tenant = await Tenant.open(world);
  const large = { StorageType: "gp3", AllocatedStorage: 500 };
  await makeInstance(tenant, "plain", large);
  const chosen = { Iops: 15_000, StorageThroughput: 600, CACertificateIdentifier: "rds-ca-ecc384-g1" };
  await makeInstance(tenant, "tuned", { ...large, ...chosen });

  const { specs } = await imported(tenant, "rds --kind Instance");
  const kept = { iops: 15_000, storageThroughput: 600, caCertIdentifier: "rds-ca-ecc384-g1" };
  expect(specs.tuned).toMatchObject(kept);
  for (const field of Object.keys(kept)) expect(specs.plain).not.toHaveProperty(field);
});

test.concurrent("import keeps the source of a snapshot that was copied within its region", async () => {
  const tenant = await Tenant.open(world);
  await makeInstance(tenant, "orders");
  const first = { DBInstanceIdentifier: "orders", DBSnapshotIdentifier: "first" };
  const { DBSnapshot } = await tenant.outside("rds", "CreateDBSnapshot", first);
  const copy = { SourceDBSnapshotIdentifier: "first", TargetDBSnapshotIdentifier: "second" };
  await tenant.outside("rds", "CopyDBSnapshot", copy);

  const { specs } = await imported(tenant, "rds --kind DBSnapshotCopy");
  expect(Object.values(specs)).toMatchObject([{ sourceDbSnapshotIdentifier: DBSnapshot.DBSnapshotArn }]);
});

test.concurrent("import names what it left out: above the object in YAML, and on stderr beside JSON", async () => {
  const tenant = await Tenant.open(world);
  await makeInstance(tenant, "orders", { AvailabilityZone: "us-east-1b" });
  await makeInstance(tenant, "spread", {
    MultiAZ: true,
    MasterUserPassword: undefined,
    ManageMasterUserPassword: true,
  });
  const omissions = [
    'left out: availabilityZone "us-east-1b": AWS does not say whether it or a person chose that',
    "left out: passwordSecretRef: AWS does not report passwords",
  ];

  const { comments, stderr } = await imported(tenant, "rds --kind Instance");
  expect(comments).toEqual(omissions.map((line) => `# ${line}`));
  expect(stderr).toContain("left out 2 settings");
  const json = await hawser(tenant, "import rds --kind Instance -o json".split(" "));
  expect(JSON.parse(json.stdout).items).toHaveLength(2);
  expect(json.stderr).toBe(omissions.map((line) => `warning: Instance orders: ${line}\n`).join(""));
});

test.concurrent("import keeps a service's pinned platform version, and a minimum of 0", async () => {
  const tenant = await Tenant.open(world);
  await tenant.outside("ecs", "CreateCluster", { clusterName: "shop" });
  await tenant.outside("ecs", "RegisterTaskDefinition", {
    ...{ family: "web", networkMode: "awsvpc", requiresCompatibilities: ["FARGATE"], cpu: "256", memory: "512" },
    containerDefinitions: [{ name: "web", image: "web" }],
  });
  const service = {
    ...{ cluster: "shop", taskDefinition: "web", desiredCount: 1, launchType: "FARGATE" },
    networkConfiguration: { awsvpcConfiguration: { subnets: ["subnet-1"] } },
  };
  await tenant.outside("ecs", "CreateService", { ...service, serviceName: "floating" });
  const chosen = { platformVersion: "1.3.0", deploymentConfiguration: { minimumHealthyPercent: 0 } };
  await tenant.outside("ecs", "CreateService", { ...service, serviceName: "pinned", ...chosen });

  const { specs } = await imported(tenant, "ecs --kind Service");
  const [floating, pinned] = Object.values(specs);
  expect(pinned).toMatchObject({ platformVersion: "1.3.0", deploymentMinimumHealthyPercent: 0 });
  expect(floating).not.toHaveProperty("platformVersion");
});

test.concurrent("import keeps an API's target, an authorizer without a cache and a stage throttled to 0", async () => {
  const tenant = await Tenant.open(world);
  const quick = { Name: "quick", ProtocolType: "HTTP", Target: "https://quick.example.com/", RouteKey: "GET /q" };
  const { ApiId } = await tenant.outside("apigatewayv2", "CreateApi", quick);
  await tenant.outside("apigatewayv2", "CreateAuthorizer", {
    ...{ ApiId, Name: "gate", AuthorizerType: "REQUEST", IdentitySource: ["$request.header.Authorization"] },
    ...{ AuthorizerPayloadFormatVersion: "2.0", AuthorizerResultTtlInSeconds: 0 },
    AuthorizerUri: "arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/gate/invocations",
  });
  const DefaultRouteSettings = { ThrottlingBurstLimit: 0, ThrottlingRateLimit: 0 };
  await tenant.outside("apigatewayv2", "CreateStage", { ApiId, StageName: "closed", DefaultRouteSettings });

  expect((await imported(tenant, "apigatewayv2")).specs).toMatchObject({
    quick: { target: "https://quick.example.com/", routeKey: "GET /q" },
    "quick-gate": { authorizerResultTtlInSeconds: 0 },
    "quick-closed": { defaultRouteSettings: { throttlingBurstLimit: 0, throttlingRateLimit: 0 } },
  });
});

test.concurrent("import keeps a RabbitMQ broker's groups, key and shares, and names what it cannot read", async () => {
  const tenant = await Tenant.open(world);
  const { account } = tenant;
  const kmsKeyId = `arn:aws:kms:us-east-1:${account}:key/11111111-2222-3333-4444-555555555555`;
  const share = `arn:aws:ram:us-east-1:${account}:resource-share/one`;
  const { BrokerId } = await makeBroker(tenant, "events", {
    SecurityGroups: ["sg-1"],
    EncryptionOptions: { UseAwsOwnedKey: false, KmsKeyId: kmsKeyId },
  });
  await tenant.outside("mq", "UpdateBroker", { BrokerId, ResourceShareArns: [share] });

  const { specs, comments } = await imported(tenant, "mq --kind Broker");
  expect(specs.events).toMatchObject({
    engineVersion: "3.13",
    securityGroups: ["sg-1"],
    encryptionOptions: { useAwsOwnedKey: false, kmsKeyId },
    resourceShareArns: [share],
  });
  expect(comments).toEqual(["# left out: user: AWS does not report a RabbitMQ broker's users"]);

  const effect = effects.error("ForbiddenException", 403);
  world.aws.inject({ account, operation: "DescribeSharedResources", times: Infinity, effect });
  expect((await imported(tenant, "mq --kind Broker")).comments[1]).toMatch(/resourceShareArns: .*ForbiddenException/);
});
