import type { CreateServiceRequest, RegisterTaskDefinitionRequest } from "@aws-sdk/client-ecs";
import { expect, test } from "vitest";
import { newAccount, refused } from "./test/stand-in.ts";

const container = { name: "web", image: "web:1", memoryReservation: 64 };
const web = { cluster: "apps", service: "web" };
const tags = [{ key: "team", value: "a" }];
const invalid = "InvalidParameterException";

async function setUp() {
  const world = newAccount();
  const { ecs } = world;
  await ecs.createCluster({ clusterName: "apps", tags });
  return {
    ...world,
    register: async (members: Partial<RegisterTaskDefinitionRequest> = {}) =>
      (await ecs.registerTaskDefinition({ family: "web", containerDefinitions: [container], ...members }))
        .taskDefinition!,
    create: async (members: Partial<CreateServiceRequest> = {}) =>
      (
        await ecs.createService({
          cluster: "apps",
          serviceName: "web",
          taskDefinition: "web",
          desiredCount: 2,
          ...members,
        })
      ).service!,
    read: async () => (await ecs.describeServices({ cluster: "apps", services: ["web"] })).services![0]!,
  };
}

test("a repeated CreateCluster changes nothing, and details come only when included", async () => {
  const { ecs, accepted } = await setUp();
  await ecs.createCluster({ clusterName: "apps", tags: [{ key: "team", value: "b" }] });
  expect(accepted("CreateCluster")).toEqual([true, false]);
  const settings = [{ name: "containerInsights" as const, value: "enabled" }];
  const configuration = { executeCommandConfiguration: { logging: "NONE" as const } };
  await ecs.updateCluster({
    cluster: "apps",
    settings,
    configuration,
    serviceConnectDefaults: { namespace: "arn:ns" },
  });
  await ecs.putClusterCapacityProviders({
    cluster: "apps",
    capacityProviders: ["FARGATE"],
    defaultCapacityProviderStrategy: [],
  });
  expect(await ecs.describeClusters({ clusters: ["apps", "absent"] })).toMatchObject({
    clusters: [
      { tags: [], settings: [], capacityProviders: ["FARGATE"], serviceConnectDefaults: { namespace: "arn:ns" } },
    ],
    failures: [{ reason: "MISSING" }],
  });
  const { clusters } = await ecs.describeClusters({
    clusters: ["apps"],
    include: ["TAGS", "SETTINGS", "CONFIGURATIONS"],
  });
  expect(clusters).toMatchObject([{ tags, settings, configuration }]);
  await ecs.createCluster({ clusterName: "more" });
  expect(await ecs.listClusters({ maxResults: 1 })).toMatchObject({
    clusterArns: [expect.any(String)],
    nextToken: expect.any(String),
  });
});

test("a task definition reads back with AWS's defaults", async () => {
  const { ecs, register } = await setUp();
  const environment = [
    { name: "A", value: "1" },
    { name: "B", value: "2" },
  ];
  const details = {
    environment: environment.toReversed(),
    portMappings: [{ containerPort: 80 }],
    healthCheck: { command: ["CMD", "true"] },
  };
  await register({
    containerDefinitions: [{ ...container, ...details }],
    networkMode: "awsvpc",
    requiresCompatibilities: ["EC2"],
    cpu: "1 vCPU",
    enableFaultInjection: true,
    tags,
  });
  expect(await ecs.describeTaskDefinition({ taskDefinition: "web" })).toMatchObject({
    tags: [],
    taskDefinition: {
      cpu: "1024",
      networkMode: "awsvpc",
      requiresCompatibilities: ["EC2"],
      enableFaultInjection: true,
      containerDefinitions: [
        {
          cpu: 0,
          essential: true,
          mountPoints: [],
          environment,
          portMappings: [{ hostPort: 80, protocol: "tcp" }],
          healthCheck: { interval: 30, retries: 3, timeout: 5 },
        },
      ],
    },
  });
  expect((await ecs.describeTaskDefinition({ taskDefinition: "web:1", include: ["TAGS"] })).tags).toEqual(tags);
  await refused(ecs.describeTaskDefinition({ taskDefinition: "web:2" }), "ClientException");
  await refused(register({ requiresCompatibilities: ["FARGATE"] }), "ClientException", /Fargate/);
  await refused(register({ containerDefinitions: [{ name: "a", image: "a" }] }), "ClientException", /memory/);
});

test("revisions list by family, status and number, and a bare family means the newest ACTIVE one", async () => {
  const { ecs, register, create } = await setUp();
  for (let n = 0; n < 11; n++) await register();
  await register({ family: "web-admin" });
  await refused(ecs.deregisterTaskDefinition({ taskDefinition: "web" }), invalid);
  await ecs.deregisterTaskDefinition({ taskDefinition: "web:11" });
  const listed = async (input: object) =>
    (await ecs.listTaskDefinitions({ familyPrefix: "web", ...input })).taskDefinitionArns!.map(
      (arn) => arn.split("/")[1],
    );
  expect(await listed({ sort: "DESC", maxResults: 2 })).toEqual(["web:10", "web:9"]);
  expect(await listed({ status: "INACTIVE" })).toEqual(["web:11"]);
  await refused(create({ taskDefinition: "web:11" }), "ClientException", /inactive/);
  expect((await create()).taskDefinition).toMatch(/^arn:.*task-definition\/web:10$/);
  const deleted = await ecs.deleteTaskDefinitions({ taskDefinitions: ["web:10", "web:11"] });
  expect(deleted).toMatchObject({ taskDefinitions: [{ revision: 11 }], failures: [{ arn: "web:10" }] });
});

test("a token replays its service, and any other namesake is refused", async () => {
  const { register, create, accepted } = await setUp();
  await refused(create(), "ClientException");
  await register();
  await refused(create({ cluster: "absent" }), "ClusterNotFoundException");
  const first = await create({ clientToken: "one" });
  expect(await create({ clientToken: "one" })).toEqual(first);
  await refused(create({ clientToken: "two" }), invalid);
  await refused(create({ clientToken: "one", desiredCount: 3 }), invalid);
  expect(accepted("CreateService").filter(Boolean)).toHaveLength(1);
});

test("a service drains, blocking its name and its cluster, and then is INACTIVE", async () => {
  const { ecs, register, create, read, hold, names } = await setUp();
  await register();
  await create();
  await refused(ecs.deleteService(web), invalid, /scaled above 0/);
  await refused(ecs.deleteCluster(web), "ClusterContainsServicesException");
  const finish = hold("serviceDraining");
  await ecs.updateService({ ...web, desiredCount: 0 });
  await ecs.deleteService(web);
  expect((await read()).status).toBe("DRAINING");
  expect((await ecs.listServices(web)).serviceArns).toEqual([]);
  expect(names()).toContain("Service web");
  await refused(create(), invalid, /Draining/);
  await refused(ecs.updateService(web), "ServiceNotActiveException");
  finish();
  expect((await read()).status).toBe("INACTIVE");
  await create();
  await ecs.deleteService({ ...web, force: true });
  await ecs.deleteCluster(web);
  expect(names()).toEqual(["TaskDefinition web"]);
});

test("a service's members read back and update, and only some start a deployment", async () => {
  const { ecs, register, create, read } = await setUp();
  await register({ networkMode: "awsvpc" });
  await refused(create(), invalid, /networkConfiguration/);
  const serviceConnectConfiguration = { enabled: true, namespace: "shop" };
  const networkConfiguration = { awsvpcConfiguration: { subnets: ["subnet-1"], securityGroups: ["sg-1"] } };
  const members = {
    networkConfiguration,
    enableExecuteCommand: true,
    placementStrategy: [{ type: "random" as const }],
  };
  const { serviceArn: resourceArn, deployments } = await create({ ...members, serviceConnectConfiguration, tags });
  expect(await read()).toMatchObject({ ...members, runningCount: 2, deployments: [{ serviceConnectConfiguration }] });
  expect((await read()).tags).toBeUndefined();

  const changes = { placementStrategy: [], propagateTags: "SERVICE" as const, healthCheckGracePeriodSeconds: 9 };
  await ecs.updateService({ ...web, ...changes, deploymentConfiguration: { maximumPercent: 150 } });
  expect(await read()).toMatchObject({
    ...changes,
    deploymentConfiguration: { maximumPercent: 150, minimumHealthyPercent: 100 },
    deployments: [{ id: deployments![0]!.id }],
  });
  const { taskDefinitionArn } = await register({ networkMode: "awsvpc" });
  await ecs.updateService({ ...web, taskDefinition: "web" });
  expect((await read()).taskDefinition).toBe(taskDefinitionArn);
  expect((await read()).deployments![0]!.id).not.toBe(deployments![0]!.id);

  await ecs.tagResource({ resourceArn, tags: [{ key: "b", value: "2" }] });
  await ecs.untagResource({ resourceArn, tagKeys: ["team"] });
  const { services } = await ecs.describeServices({ cluster: "apps", services: [resourceArn!], include: ["TAGS"] });
  expect(services).toMatchObject([{ tags: [{ key: "b", value: "2" }] }]);
});

test("a capacity provider survives a delete while a cluster lists it", async () => {
  const { ecs, names, hold } = await setUp();
  const request = { name: "spot", autoScalingGroupProvider: { autoScalingGroupArn: "arn:group" }, tags };
  const put = (capacityProviders) =>
    ecs.putClusterCapacityProviders({ cluster: "apps", capacityProviders, defaultCapacityProviderStrategy: [] });
  const read = async () =>
    (await ecs.describeCapacityProviders({ capacityProviders: ["spot"], include: ["TAGS"] })).capacityProviders![0];
  await refused(put(["spot"]), invalid);
  await ecs.createCapacityProvider(request);
  await refused(ecs.createCapacityProvider(request), "ClientException", /already exists/);
  await ecs.updateCapacityProvider({
    name: "spot",
    autoScalingGroupProvider: { managedScaling: { targetCapacity: 10 } },
  });
  const attach = hold("clusterAttaching");
  await put(["spot", "FARGATE"]);
  await refused(put([]), "UpdateInProgressException");
  attach();
  await ecs.deleteCapacityProvider({ capacityProvider: "spot" });
  expect(await read()).toMatchObject({
    status: "ACTIVE",
    updateStatus: "DELETE_FAILED",
    updateStatusReason: expect.stringContaining("apps"),
    autoScalingGroupProvider: { managedScaling: { targetCapacity: 10, instanceWarmupPeriod: 300 } },
    tags,
  });
  expect(names()).toEqual(["Cluster apps", "CapacityProvider spot", "ClusterCapacityProviders apps"]);
  await put([]);
  await ecs.deleteCapacityProvider({ capacityProvider: "spot" });
  expect(await read()).toMatchObject({ status: "INACTIVE" });
  expect(names()).toEqual(["Cluster apps"]);
  expect((await ecs.describeCapacityProviders({})).capacityProviders).toMatchObject([
    { name: "FARGATE" },
    { name: "FARGATE_SPOT" },
  ]);
});

test("a managed-instances provider belongs to its cluster", async () => {
  const { ecs } = await setUp();
  const instanceLaunchTemplate = {
    ec2InstanceProfileArn: "arn:profile",
    networkConfiguration: { subnets: ["subnet-1"] },
  };
  const managedInstancesProvider = { infrastructureRoleArn: "arn:role", instanceLaunchTemplate };
  await refused(ecs.createCapacityProvider({ name: "own", managedInstancesProvider }), invalid);
  await ecs.createCapacityProvider({ name: "own", cluster: "apps", managedInstancesProvider });
  expect((await ecs.describeCapacityProviders({ cluster: "apps" })).capacityProviders).toMatchObject([
    { status: "ACTIVE", managedInstancesProvider },
  ]);
  await refused(ecs.deleteCluster({ cluster: "apps" }), "ClusterContainsCapacityProviderException");
});

test("a default shows in the effective settings and in new clusters", async () => {
  const { ecs } = newAccount();
  const name = "containerInsights";
  await refused(ecs.putAccountSettingDefault({ name, value: "7" }), invalid);
  await ecs.putAccountSettingDefault({ name, value: "enhanced" });
  expect((await ecs.listAccountSettings({ name, effectiveSettings: true })).settings).toMatchObject([
    { value: "enhanced" },
  ]);
  expect((await ecs.listAccountSettings({ name })).settings).toEqual([]);
  expect((await ecs.listAccountSettings({ effectiveSettings: true })).nextToken).toBeDefined();
  expect((await ecs.createCluster({ clusterName: "a" })).cluster!.settings).toEqual([{ name, value: "enhanced" }]);
});
