/** What ECS refuses, respells and rolls back. docs/aws-stand-in.md has the source of each rule. */
import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exampleOf } from "../../support/examples.ts";
import { testQuietAcrossRestart } from "../../support/restart.ts";
import { Tenant } from "../../support/tenant.ts";
import { World } from "../../support/world.ts";

let world: World;
beforeAll(async () => {
  world = await World.start({ families: ["ecs"] });
});
afterAll(() => world.stop());

function manifest(kind: string, name: string, forProvider: object, externalName?: string): any {
  return {
    apiVersion: exampleOf(`ecs/${kind}`).subject.apiVersion,
    kind,
    metadata: { name, ...(externalName && { annotations: { [ANNOTATIONS.externalName]: externalName } }) },
    spec: { forProvider: { region: "us-east-1", ...forProvider } },
  };
}

const service = (more: object = {}): any =>
  manifest("Service", "web", { cluster: "apps", taskDefinition: "web:1", desiredCount: 2, ...more });
const warningOf = (object): string | undefined => conditionOf(object, "Warning")?.message;
const targetGroup = (name: string): string =>
  `arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/${name}/1`;
const balancedBy = (name: string): object[] => [
  { containerName: "web", containerPort: 80, targetGroupArn: targetGroup(name) },
];

/** A tenant with a cluster and the revision web:1. It is namespaced, so an object's name is its name in AWS. */
async function openCluster() {
  const tenant = await Tenant.open(world, { namespaced: true });
  const register = (image: string): Promise<unknown> =>
    tenant.outside("ecs", "RegisterTaskDefinition", {
      family: "web",
      containerDefinitions: [{ name: "web", image, memory: 128 }],
    });
  await tenant.outside("ecs", "CreateCluster", { clusterName: "apps" });
  await register("web:good");
  return {
    tenant,
    register,
    launch: async (object): Promise<any> => (await tenant.launch(object))[0],
    change: async (object, forProvider: object): Promise<any> => tenant.ready(await tenant.edit(object, forProvider)),
    /** Refused requests count too. */
    sent: (operation: string): any[] =>
      tenant.writes.filter((call) => call.operation === operation).map(({ input }) => input),
    shows: (object, what: string, holds: (atProvider) => boolean): Promise<any> =>
      tenant.when(object, `to show ${what}`, ({ status }) => status?.atProvider && holds(status.atProvider)),
  };
}

describe.concurrent("what a service is sent", () => {
  const daemon = (more: object): any => service({ schedulingStrategy: "DAEMON", ...more });

  test("a daemon with a replica's percentages is created without them, and says what its minimum is", async () => {
    const { tenant, launch, sent } = await openCluster();
    const web = await launch(daemon({ deploymentMinimumHealthyPercent: 100, deploymentMaximumPercent: 200 }));
    expect(sent("CreateService").map((each) => each.deploymentConfiguration)).toEqual([undefined]);
    expect(warningOf(web)).toBe("deploymentMinimumHealthyPercent is 0 in AWS: a daemon's must be below 100");
    expect(sent("UpdateService")).toEqual([]);
    expect(await tenant.writesOver(web)).toEqual([]);
  });

  test.for([
    ["removed", null],
    ["set to 100", 100],
  ] as const)("a daemon's minimum goes back to 0 when it is %s", async ([, minimum]) => {
    const { launch, change, sent } = await openCluster();
    const web = await launch(daemon({ deploymentMinimumHealthyPercent: 50 }));
    expect(web.status.atProvider.deploymentMinimumHealthyPercent).toBe(50);
    const changed = await change(web, { deploymentMinimumHealthyPercent: minimum });
    expect(changed.status.atProvider.deploymentMinimumHealthyPercent).toBe(0);
    expect(sent("UpdateService")).toMatchObject([{ deploymentConfiguration: { minimumHealthyPercent: 0 } }]);
    expect(sent("UpdateService")[0].deploymentConfiguration).not.toHaveProperty("maximumPercent");
  });

  test("an external controller's service is created without its launch type", async () => {
    const { tenant, launch, sent } = await openCluster();
    const deploymentController = { type: "EXTERNAL" };
    const web = await launch(service({ deploymentController, launchType: "FARGATE", taskDefinition: undefined }));
    expect(sent("CreateService").map(({ launchType }) => launchType)).toEqual([undefined]);
    expect(warningOf(web)).toMatch(/^launchType has no effect/);
    expect(await tenant.writesOver(web)).toEqual([]);
  });

  test("a CodeDeploy service scales though its spec forces deployments", async () => {
    const { launch, change, sent } = await openCluster();
    const web = await launch(service({ deploymentController: { type: "CODE_DEPLOY" }, forceNewDeployment: true }));
    expect(warningOf(await change(web, { desiredCount: 4 }))).toMatch(/^forceNewDeployment has no effect/);
    expect(sent("UpdateService")).toEqual([{ cluster: "apps", service: "web", desiredCount: 4 }]);
  });

  test("placement fields that ECS respells are no drift", async () => {
    const { tenant, launch, sent } = await openCluster();
    const orderedPlacementStrategy = [
      { type: "spread", field: "host" },
      { type: "binpack", field: "memory" },
    ];
    const web = await launch(service({ orderedPlacementStrategy }));
    expect(web.status.atProvider.orderedPlacementStrategy.map(({ field }) => field)).toEqual(["instanceId", "memory"]);
    expect(sent("UpdateService")).toEqual([]);
    expect(await tenant.writesOver(web)).toEqual([]);
  });

  test("linear and canary settings are sent only with their own strategy", async () => {
    const { launch, change, sent } = await openCluster();
    const linearConfiguration = { stepPercent: 25 };
    const canaryConfiguration = { canaryPercent: 10 };
    const web = await launch(
      service({ deploymentConfiguration: { strategy: "LINEAR", linearConfiguration, canaryConfiguration } }),
    );
    expect(sent("CreateService")[0].deploymentConfiguration).toEqual({ strategy: "LINEAR", linearConfiguration });
    expect(warningOf(web)).toMatch(/^deploymentConfiguration.canaryConfiguration has no effect/);

    await change(web, { deploymentConfiguration: { strategy: "CANARY" } });
    expect(sent("UpdateService")).toMatchObject([{ deploymentConfiguration: { canaryConfiguration } }]);
    expect(sent("UpdateService")[0].deploymentConfiguration).not.toHaveProperty("linearConfiguration");
  });

  test("the last lifecycle hook can be removed", async () => {
    const { launch, change } = await openCluster();
    const lifecycleHook = [
      {
        hookTargetArn: "arn:aws:lambda:us-east-1:123456789012:function:gate",
        roleArn: "arn:aws:iam::123456789012:role/gate",
        lifecycleStages: ["PRE_SCALE_UP"],
      },
    ];
    const web = await launch(service({ deploymentConfiguration: { strategy: "BLUE_GREEN", lifecycleHook } }));
    const changed = await change(web, { deploymentConfiguration: { lifecycleHook: null } });
    expect(changed.status.atProvider.deploymentConfiguration.lifecycleHook).toEqual([]);
  });
});

describe.concurrent("a service's deployments", () => {
  test("the status follows a deployment whose tasks fail, and then start", async () => {
    const { tenant, launch, register, shows } = await openCluster();
    const web = await shows(await launch(service()), "its tasks", (now) => now.rolloutState === "COMPLETED");
    expect(web.status.atProvider).toMatchObject({ runningCount: 2, pendingCount: 0 });
    expect(web.status.atProvider).not.toHaveProperty("failureReason");

    const failing = world.aws.failTasks({ image: "web:bad" }, { account: tenant.account });
    await register("web:bad");
    await tenant.edit(web, { taskDefinition: "web:2" });
    const stuck = await shows(web, "a failure", (now) => "failureReason" in now);
    expect(stuck.status.atProvider).toMatchObject({
      runningCount: 2,
      rolloutState: "IN_PROGRESS",
      failureReason: "The deployment's tasks fail to start",
    });

    failing.remove();
    const healed = await shows(web, "the end", (now) => now.rolloutState === "COMPLETED");
    expect(healed.status.atProvider).not.toHaveProperty("failureReason");
  });
});

describe.concurrent("other kinds", () => {
  test("a log router's user and roles given by name are no difference", async () => {
    const { tenant, launch } = await openCluster();
    const router = { name: "logs", image: "fluent-bit", memory: 64, firelensConfiguration: { type: "fluentbit" } };
    const roles = { executionRoleArn: "pull", taskRoleArn: "app" };
    const logs = await launch(
      manifest("TaskDefinition", "logs", { family: "logs", containerDefinitions: JSON.stringify([router]), ...roles }),
    );
    const { containerDefinitions, taskRoleArn } = logs.status.atProvider;
    expect(JSON.parse(containerDefinitions)).toMatchObject([{ user: "0" }]);
    expect(taskRoleArn).toBe(`arn:aws:iam::${tenant.account}:role/app`);
    expect([warningOf(logs), logs.status.diff]).toEqual([undefined, undefined]);
    expect(await tenant.writesOver(logs)).toEqual([]);
  });

  test("an edit of a capacity provider keeps the scaling settings that its spec leaves unset", async () => {
    const { tenant, launch, change, sent } = await openCluster();
    const { autoScalingGroupProvider } = exampleOf("ecs/CapacityProvider").subject.spec.forProvider;
    const chosen = { instanceWarmupPeriod: 120, maximumScalingStepSize: 4 };
    await tenant.outside("ecs", "CreateCapacityProvider", {
      name: "workers",
      autoScalingGroupProvider: {
        ...autoScalingGroupProvider,
        managedScaling: { ...autoScalingGroupProvider.managedScaling, ...chosen },
      },
    });
    const workers = await launch(manifest("CapacityProvider", "workers", { autoScalingGroupProvider }, "workers"));
    await change(workers, { autoScalingGroupProvider: { managedScaling: { targetCapacity: 90 } } });
    expect(sent("UpdateCapacityProvider")).toMatchObject([
      { autoScalingGroupProvider: { managedScaling: { targetCapacity: 90, ...chosen } } },
    ]);
  });
});

testQuietAcrossRestart(() => world, "ecs");
