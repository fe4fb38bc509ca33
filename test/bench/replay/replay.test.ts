import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { ECS } from "@aws-sdk/client-ecs";
import { RDS } from "@aws-sdk/client-rds";
import { expect, onTestFinished, test } from "vitest";
import { range } from "../arithmetic.ts";
import { replayAt } from "./client.ts";
import { createReplayServer } from "./server.ts";

const instance = (index: number) => ({
  ...{ kind: "Instance", parent: "", id: `db-${index}`, alias: `name-${index}`, managed: index < 200 },
  body: `<DBInstance><DBInstanceIdentifier>name-${index}</DBInstanceIdentifier><Iops>1</Iops></DBInstance>`,
});
const child = (kind: string, parent: string, id: string, body: object) => ({
  ...{ kind, parent, id, managed: true },
  body: JSON.stringify(body),
});

async function start() {
  const server = createReplayServer(0);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const replay = replayAt(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await replay.add([
    ...range(0, 250).map(instance),
    child("API", "", "shop", {}),
    ...range(0, 130).map((index) => child("Route", "shop", `r${index}`, { routeId: `r${index}` })),
    child("Service", "apps", "web", { serviceName: "web", tags: [{ key: "team" }] }),
  ]);
  await replay.restartCounts(3_600_000);
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const config = { endpoint: replay.endpoint, region: "us-east-1", credentials, maxAttempts: 1 };
  return { replay, config, rds: new RDS(config), ecs: new ECS(config), gateway: new ApiGatewayV2(config) };
}

test("instances come in pages of 100, and those that are not managed are counted apart", async () => {
  const { rds, replay } = await start();
  const pages: any[][] = [];
  let Marker;
  do {
    const answer = await rds.describeDBInstances({ Marker });
    pages.push(answer.DBInstances!.map((each) => each.DBInstanceIdentifier));
    Marker = answer.Marker;
  } while (Marker);
  expect(pages.map((page) => page.length)).toEqual([100, 100, 50]);
  expect(new Set(pages.flat()).size).toBe(250);
  expect(await replay.counts()).toMatchObject({ calls: { DescribeDBInstances: 3 }, polls: 200, unmanagedReturned: 50 });
});

test("a filter takes up to 100 values of its own sort, and leaves out what is missing", async () => {
  const { rds } = await start();
  const found = async (Name: string, Values: string[]) =>
    (await rds.describeDBInstances({ Filters: [{ Name, Values }] })).DBInstances!.map(
      (one) => one.DBInstanceIdentifier,
    );
  expect(await found("dbi-resource-id", ["db-1", "name-2", "db-999"])).toEqual(["name-1"]);
  expect(await found("db-instance-id", ["db-1", "name-2"])).toEqual(["name-2"]);
  const ids = range(0, 101).map((index) => `db-${index}`);
  expect(await found("dbi-resource-id", ids.slice(1))).toHaveLength(100);
  await expect(found("dbi-resource-id", ids)).rejects.toMatchObject({ name: "InvalidParameterValue" });
  await expect(rds.describeDBInstances({ DBInstanceIdentifier: "other" })).rejects.toMatchObject({
    name: "DBInstanceNotFoundFault",
  });
});

test("a modify call shows in later reads, and one that the replay cannot apply fails the run", async () => {
  const { rds, replay } = await start();
  await rds.modifyDBInstance({ DBInstanceIdentifier: "name-3", Iops: 7, ApplyImmediately: true });
  expect((await rds.describeDBInstances({ DBInstanceIdentifier: "name-3" })).DBInstances![0]!.Iops).toBe(7);
  expect(Object.keys(await replay.modified())).toEqual(["name-3"]);
  await rds.modifyDBInstance({ DBInstanceIdentifier: "name-3", MultiAZ: true });
  await expect(replay.counts()).rejects.toThrow("cannot answer ModifyDBInstance with MultiAZ");
});

test("routes come in pages of the size asked for, up to 100, and a repeated return is no further poll", async () => {
  const { gateway, replay } = await start();
  expect((await gateway.getRoutes({ ApiId: "shop", MaxResults: "7" })).Items).toHaveLength(7);
  const first = await gateway.getRoutes({ ApiId: "shop", MaxResults: "500" });
  const second = await gateway.getRoutes({ ApiId: "shop", MaxResults: "500", NextToken: first.NextToken });
  expect([first.Items!.length, second.Items!.length, second.NextToken]).toEqual([100, 30, undefined]);
  expect((await gateway.getRoute({ ApiId: "shop", RouteId: "r5" })).RouteId).toBe("r5");
  expect(await replay.counts()).toMatchObject({ calls: { GetRoutes: 3, GetRoute: 1 }, polls: 130 });
});

test("services come ten at most, with tags only when asked", async () => {
  const { ecs } = await start();
  expect(await ecs.describeServices({ cluster: "apps", services: ["web", "gone"], include: ["TAGS"] })).toMatchObject({
    services: [{ serviceName: "web", tags: [{ key: "team" }] }],
    failures: [{ arn: "gone", reason: "MISSING" }],
  });
  expect((await ecs.describeServices({ cluster: "apps", services: ["web"] })).services![0]!.tags).toBeUndefined();
  await expect(ecs.describeServices({ cluster: "apps", services: range(0, 11).map(String) })).rejects.toMatchObject({
    name: "InvalidParameterException",
  });
});

test("an unborn instance exists once it is created, with the tags given, and a second create fails the run", async () => {
  const { rds, replay } = await start();
  const entry = instance(900);
  const body = entry.body.replace("<Iops>", "<TagList><Tag><Key>model</Key><Value/></Tag></TagList><Iops>");
  await replay.add([{ ...entry, body, unborn: true }]);
  const named = { DBInstanceIdentifier: "name-900" };
  await expect(rds.describeDBInstances(named)).rejects.toMatchObject({ name: "DBInstanceNotFoundFault" });

  const Tags = ["token", "team"].map((Key) => ({ Key, Value: "a" }));
  const create = () => rds.createDBInstance({ ...named, DBInstanceClass: "db.t4g.micro", Engine: "mysql", Tags });
  expect((await create()).DBInstance!.TagList).toEqual(Tags);
  const ResourceName = "arn:aws:rds:us-east-1:111111111111:db:name-900";
  await rds.removeTagsFromResource({ ResourceName, TagKeys: ["token"] });
  expect((await rds.listTagsForResource({ ResourceName })).TagList).toEqual(Tags.slice(1));
  expect((await replay.counts()).calls.CreateDBInstance).toBe(1);
  await expect(create()).rejects.toThrow();
  await expect(replay.counts()).rejects.toThrow("a second or unexpected CreateDBInstance");
});

test("a create that the SDK sends again, having lost the answer, gets that answer and is counted", async () => {
  const { config, replay } = await start();
  const entry = instance(900);
  await replay.add([{ ...entry, body: entry.body.replace("<Iops>", "<TagList></TagList><Iops>"), unborn: true }]);
  const rds = new RDS({ ...config, maxAttempts: 2 });
  let answers = 0;
  const loseFirstAnswer = (next) => async (args) => {
    const answer = await next(args);
    if (++answers === 1) throw Object.assign(new Error("reset"), { code: "ECONNRESET" });
    return answer;
  };
  rds.middlewareStack.add(loseFirstAnswer, { step: "deserialize" });

  const input = { DBInstanceIdentifier: "name-900", DBInstanceClass: "db.t4g.micro", Engine: "mysql" };
  expect((await rds.createDBInstance(input)).DBInstance!.DBInstanceIdentifier).toBe("name-900");
  expect(await replay.counts()).toMatchObject({ calls: { CreateDBInstance: 2 }, retries: 1 });
});
