import { expect, test } from "vitest";
import { webService } from "./test/services.ts";
import { aws } from "./test/stand-in.ts";

const breaker = (rollback: boolean) => ({
  deploymentConfiguration: { deploymentCircuitBreaker: { enable: true, rollback } },
});
const revision = (number: number) => expect.stringMatching(new RegExp(`/web:${number}$`));

/** `web:1` runs, and the tasks of `web:2` fail. */
async function withBrokenRevision(members = {}) {
  const world = await webService();
  await world.create(members);
  await world.register("broken");
  return { ...world, fault: aws.failTasks({ image: "broken" }, { account: world.account }) };
}

test("a deployment runs beside the last one until it completes", async () => {
  const { create, update, read, hold } = await webService();
  await create();
  await read();
  const finish = hold("serviceDeploying");
  await update({ forceNewDeployment: true });
  expect((await read()).deployments).toMatchObject([
    { status: "PRIMARY", rolloutState: "IN_PROGRESS", runningCount: 0, createdAt: expect.any(Date) },
    { status: "ACTIVE", rolloutState: "COMPLETED", runningCount: 2 },
  ]);
  finish();
  expect((await read()).deployments).toMatchObject([{ rolloutState: "COMPLETED", runningCount: 2 }]);
});

test("a rollback returns to the last good deployment, and in the end only events tell of it", async () => {
  const { update, read, hold } = await withBrokenRevision(breaker(true));
  const good = (await read()).deployments![0]!.id;
  const [trip, finish] = [hold("tasksFailing"), hold("serviceRollingBack")];
  const bad = (await update({ taskDefinition: "web:2" })).deployments![0]!.id;
  expect(await read()).toMatchObject({
    taskDefinition: revision(2),
    deployments: [{ id: bad, rolloutState: "IN_PROGRESS", failedTasks: 1 }, { id: good }],
  });
  trip();
  expect(await read()).toMatchObject({
    taskDefinition: revision(1),
    deployments: [
      { id: good, status: "PRIMARY", rolloutState: "IN_PROGRESS" },
      { id: bad, status: "ACTIVE", rolloutState: "FAILED", failedTasks: 3, taskDefinition: revision(2) },
    ],
  });
  finish();
  const settled = await read();
  expect(settled).toMatchObject({ runningCount: 2, deployments: [{ id: good, rolloutState: "COMPLETED" }] });
  expect(settled.events!.slice(2, 4).map(({ message }) => message)).toEqual([
    expect.stringContaining(`rolling back to deployment ${good}`),
    expect.stringContaining(`(deployment ${bad}) deployment failed`),
  ]);
});

test("the answer to an update shows the new revision even when the rollback takes no time", async () => {
  const { update, read } = await withBrokenRevision(breaker(true));
  expect((await update({ taskDefinition: "web:2" })).taskDefinition).toEqual(revision(2));
  expect(await read()).toMatchObject({ taskDefinition: revision(1), deployments: [{ rolloutState: "COMPLETED" }] });
});

test("without rollback the failed deployment stays primary", async () => {
  const { update, read } = await withBrokenRevision(breaker(false));
  await update({ taskDefinition: "web:2" });
  expect(await read()).toMatchObject({
    taskDefinition: revision(2),
    deployments: [{ rolloutState: "FAILED", rolloutStateReason: expect.stringContaining("circuit breaker") }, {}],
  });
});

test("without a breaker it stays in progress until its tasks can start", async () => {
  const { update, read, fault } = await withBrokenRevision();
  await update({ taskDefinition: "web:2" });
  expect(await read()).toMatchObject({
    runningCount: 2,
    deployments: [{ rolloutState: "IN_PROGRESS", runningCount: 0, failedTasks: 3 }, { runningCount: 2 }],
  });
  fault.remove();
  expect((await read()).deployments).toMatchObject([{ rolloutState: "COMPLETED", taskDefinition: revision(2) }]);
});

test("a first deployment has nothing to roll back to, and a fault spares other accounts and running tasks", async () => {
  const [mine, other, earlier] = [await webService(), await webService(), await webService()];
  await earlier.create();
  for (const { account } of [mine, earlier]) aws.failTasks({ taskDefinition: "web:1" }, { account });
  await mine.create(breaker(true));
  await other.create(breaker(true));
  expect(await mine.read()).toMatchObject({ runningCount: 0, deployments: [{ rolloutState: "FAILED" }] });
  expect([(await other.read()).runningCount, (await earlier.read()).runningCount]).toEqual([2, 2]);
});

test("a deployment names the platform version that LATEST stands for", async () => {
  const { register, create, read } = await webService();
  await register("good", { networkMode: "awsvpc", cpu: "256", memory: "512" });
  await create({ launchType: "FARGATE", networkConfiguration: { awsvpcConfiguration: { subnets: ["subnet-1"] } } });
  expect(await read()).toMatchObject({ platformVersion: "LATEST", deployments: [{ platformVersion: "1.4.0" }] });
});
