import type { CreateServiceRequest } from "@aws-sdk/client-ecs";
import { expect, test } from "vitest";
import { webService } from "./test/services.ts";
import { aws, refused } from "./test/stand-in.ts";

const invalid = "InvalidParameterException";
const daemon = { schedulingStrategy: "DAEMON" as const, desiredCount: undefined };
const tags = (count: number) => Array.from({ length: count }, (_, index) => ({ key: `k${index}`, value: "v" }));

test.each<[string, Partial<CreateServiceRequest>]>([
  ["minimumHealthyPercent", { ...daemon, deploymentConfiguration: { minimumHealthyPercent: 100 } }],
  ["maximumPercent is", { ...daemon, deploymentConfiguration: { maximumPercent: 200 } }],
  ["launchType", { launchType: "EC2", deploymentController: { type: "EXTERNAL" } }],
  ["port", { serviceRegistries: [{ registryArn: "arn:registry", port: 0 }] }],
  ["50 tags", { tags: tags(51) }],
])("a create is refused over %s", async (words, members) => {
  await refused((await webService()).create(members), invalid, new RegExp(words));
});

test("a daemon's minimum cannot be raised to 100", async () => {
  const { create, update } = await webService();
  await create({ ...daemon, tags: tags(50) });
  await update({ deploymentConfiguration: { minimumHealthyPercent: 50 } });
  await refused(update({ deploymentConfiguration: { minimumHealthyPercent: 100 } }), invalid, /below/);
});

test("a CODE_DEPLOY service only scales, and its target group moves without it", async () => {
  const { account, create, update, read } = await webService();
  const loadBalancers = [{ targetGroupArn: "arn:blue", containerName: "web", containerPort: 80 }];
  await create({ deploymentController: { type: "CODE_DEPLOY" }, loadBalancers });
  aws.swapTargetGroup("web", "arn:green", { account });
  const networkConfiguration = { awsvpcConfiguration: { subnets: ["subnet-1"] } };
  for (const members of [
    { loadBalancers },
    { taskDefinition: "web" },
    { platformVersion: "1.4.0" },
    { networkConfiguration },
  ]) {
    await refused(update({ ...members, desiredCount: 9 }), invalid, /CODE_DEPLOY/);
  }
  await update({ desiredCount: 3 });
  expect(await read()).toMatchObject({ runningCount: 3, loadBalancers: [{ targetGroupArn: "arn:green" }] });
});

test("a FireLens container gains a user, and role names become ARNs", async () => {
  const { account, register } = await webService();
  const container = { image: "any", memory: 64 };
  const definition = await register("any", {
    taskRoleArn: "worker",
    executionRoleArn: "starter",
    containerDefinitions: [
      { ...container, name: "web" },
      { ...container, name: "logs", firelensConfiguration: { type: "fluentbit" } },
    ],
  });
  expect(definition.containerDefinitions!.map(({ user }) => user)).toEqual([undefined, "0"]);
  expect(definition).toMatchObject({
    taskRoleArn: `arn:aws:iam::${account}:role/worker`,
    executionRoleArn: `arn:aws:iam::${account}:role/starter`,
  });
});
