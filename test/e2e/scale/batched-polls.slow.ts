import { ANNOTATIONS } from "@hawser/runtime";
import { effects, instantTiming } from "@hawser/sandbox";
import { exampleOf, externalNameOf, FAST, observerOf, passesInRound, Tenant, until, World } from "@hawser/testkit";
import { examples } from "@hawser/testkit/every-family";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { api, instance } from "../contract/support/manifests.ts";

let world: World;
beforeAll(async () => {
  world = await World.start({ providerArgs: FAST, aws: { timing: instantTiming } });
});
afterAll(() => world.stop());

const logOf = (object) => world.sandbox.provider(object.apiVersion.split(".")[0]).logs();
const callsOf = (tenant: Tenant, operation: string) => tenant.calls.filter((call) => call.operation === operation);

/** Resolves once each object has had `count` more polls in a round. */
async function rounds(objects: any[], count = 1) {
  const passes = () => objects.map((object) => passesInRound(logOf(object), object));
  const before = passes();
  await until("polls in a round", () => passes().every((now, index) => now >= before[index]! + count));
}

async function routes(count: number) {
  const tenant = await Tenant.open(world, { namespaced: true });
  const route = (index: number) => ({
    ...exampleOf("apigatewayv2/Route").subject,
    metadata: { name: `route-${index}` },
    spec: {
      forProvider: { region: "us-east-1", apiIdRef: { name: "shop" }, routeKey: `GET /${index}`, operationName: "Get" },
    },
  });
  const [parent, ...objects] = await tenant.launch(
    api({ name: "shop" }),
    ...Array.from({ length: count }, (_, index) => route(index)),
  );
  await rounds(objects, 2);
  return { tenant, ApiId: externalNameOf(parent), objects };
}

describe.concurrent("every kind with a bulk read", () => {
  const inBulk = examples.filter(({ bound, title }) => bound.config.bulk && title.split("/").length === 2);
  test.for(inBulk)("$title sees in it just what a single read shows", async ({ needs, subject }) => {
    const tenant = await Tenant.open(world, { namespaced: true });
    const object = (await tenant.launch(...needs, subject)).at(-1);
    const observer = await tenant.create(observerOf(object));
    await rounds([object, observer], 2);
    await until("a poll with nothing to work out", () => passesInRound(logOf(object), object, { asBefore: true }));
    expect((await tenant.get(object)).metadata.resourceVersion).toBe(object.metadata.resourceVersion);
    // Its polls would slow the tests that follow.
    for (const each of [...needs.map((need) => tenant.own(need)), object, observer].filter(({ spec }) => spec)) {
      await tenant.annotate(each, { [ANNOTATIONS.pollInterval]: "1h" });
    }
  });
});

describe.concurrent("a round", () => {
  test("reads the routes of an API with one call", async () => {
    const { tenant, objects } = await routes(8);
    const [singles, listings] = [callsOf(tenant, "GetRoute").length, callsOf(tenant, "GetRoutes").length];
    const passes = () => objects.reduce((sum: number, object) => sum + passesInRound(logOf(object), object), 0);
    const before = passes();
    await rounds(objects, 4);
    // Two rounds at worst, where some of the routes came to rest half a poll apart.
    expect((passes() - before) / (callsOf(tenant, "GetRoutes").length - listings)).toBeGreaterThanOrEqual(3);
    expect(callsOf(tenant, "GetRoute").length - singles).toBeLessThan(4);
  });

  test("asks only for the databases that we manage, and never across accounts", async () => {
    const tenants = await Promise.all([1, 2].map(() => Tenant.open(world)));
    const launched = await Promise.all(
      tenants.map((tenant) =>
        tenant.launch(
          ...["a", "b"].map((name) =>
            instance({ name, spec: { writeConnectionSecretToRef: undefined }, forProvider: { identifier: name } }),
          ),
        ),
      ),
    );
    await rounds(launched.flat(), 2);
    for (const [index, tenant] of tenants.entries()) {
      const asked = callsOf(tenant, "DescribeDBInstances").map(({ input }: any) =>
        input.Filters?.[0].Values.toSorted(),
      );
      const own = launched[index]!.map(externalNameOf).toSorted();
      expect(asked).toContainEqual(own);
      expect(asked.flat().filter((id) => id !== undefined && !own.includes(id))).toEqual([]);
    }
  });

  test("finds drift, and reads the resource directly before mending it", async () => {
    const { tenant, ApiId, objects } = await routes(3);
    const RouteId = externalNameOf(objects[1]);
    const from = tenant.calls.length;
    await tenant.outside("apigatewayv2", "UpdateRoute", { ApiId, RouteId, OperationName: "Drifted" });
    await until("the drift to be mended", () => tenant.accepted("UpdateRoute").length === 2);
    const its = tenant.calls.slice(from).filter(({ input }: any) => input.RouteId === RouteId);
    expect(its.slice(0, 3).map(({ operation }) => operation)).toEqual(["UpdateRoute", "GetRoute", "UpdateRoute"]);
  });

  test("takes absence from a listing for nothing, and absence from a direct read for true", async () => {
    const { tenant, ApiId, objects } = await routes(3);
    const { account } = tenant;
    const singles = callsOf(tenant, "GetRoute").length;
    const rule = world.aws.inject({
      account,
      operation: "GetRoutes",
      times: 3,
      effect: effects.error("NotFoundException", 404),
    });
    await until("three empty listings", () => rule.hits === 3);
    await rounds(objects);
    expect(callsOf(tenant, "GetRoute").length).toBeGreaterThan(singles);
    expect(callsOf(tenant, "CreateRoute")).toHaveLength(3);

    await tenant.outside("apigatewayv2", "DeleteRoute", { ApiId, RouteId: externalNameOf(objects[0]) });
    await until("the route to be made again", () => tenant.accepted("CreateRoute").length === 4);
  });

  test("begun before our write is not believed after it", async () => {
    const { tenant, objects } = await routes(3);
    let release = () => undefined as unknown;
    const held = new Promise<void>((resolve) => (release = resolve));
    await world.aws.inject({
      account: tenant.account,
      operation: "GetRoutes",
      effect: effects.callback("after", () => held),
    }).firstHit;
    for (const object of objects) await tenant.edit(object, { operationName: "Edited" });
    release();
    const edited = await Promise.all(objects.map((object) => tenant.ready(object)));
    await rounds(objects, 2);
    expect(callsOf(tenant, "UpdateRoute")).toHaveLength(3);
    for (const object of edited) expect((await tenant.get(object)).status.atProvider.operationName).toBe("Edited");
  });

  test("that is denied gives way to single reads, says so once, and fails no object", async () => {
    const { tenant, ApiId, objects } = await routes(3);
    const effect = effects.error("AccessDeniedException", 403);
    const rule = world.aws.inject({ account: tenant.account, operation: "GetRoutes", times: Infinity, effect });
    await rule.firstHit;
    const singles = callsOf(tenant, "GetRoute").length;
    await until("four polls of each", () => callsOf(tenant, "GetRoute").length >= singles + 12);
    expect(rule.hits).toBeLessThanOrEqual(2);
    const warnings = logOf(objects[0])
      .split("\n")
      .filter((line) => line.includes("one by one") && line.includes(ApiId));
    expect(warnings).toEqual([expect.stringContaining("AccessDeniedException")]);
    for (const object of objects)
      expect((await tenant.get(object)).metadata.resourceVersion).toBe(object.metadata.resourceVersion);
  });

  test("that is throttled is tried again as a round, and not as a read for each", async () => {
    const { tenant, objects } = await routes(6);
    const singles = callsOf(tenant, "GetRoute").length;
    const rule = world.aws.inject({
      account: tenant.account,
      operation: "GetRoutes",
      times: 9,
      effect: effects.throttling(),
    });
    await tenant.says(objects[0], "Synced", /TooManyRequests/);
    await until("the throttling to end", () => rule.hits === 9);
    await Promise.all(objects.map((object) => tenant.ready(object)));
    expect(callsOf(tenant, "GetRoute").length - singles).toBeLessThan(6);
  });
});
