/** A poll that finds its inputs unchanged skips the rest of its pass. No change may hide behind that. */
import { ANNOTATIONS } from "@hawser/runtime";
import { instantTiming } from "@hawser/sandbox";
import { exampleOf, externalNameOf, FAST, observerOf, passesInRound, Tenant, until, World } from "@hawser/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { api, cluster, configOf, instance } from "../contract/support/manifests.ts";

/** So many that what they all read wakes them as polls in a round, and not as edits. */
const CROWD = Array.from({ length: 21 }, (_, index) => `n${10 + index}`);

let world: World;
beforeAll(async () => {
  world = await World.start({
    families: ["apigatewayv2", "ecs", "mq", "rds", "config"],
    providerArgs: [...FAST, "--sync", "15s"],
    aws: { timing: instantTiming },
  });
});
afterAll(() => world.stop());

async function repeating(objects: any[]) {
  const log = () => world.sandbox.provider(objects[0].apiVersion.split(".")[0]).logs();
  const repeats = (text = log()) => objects.map((object) => passesInRound(text, object, { asBefore: true }));
  const before = repeats();
  await until("a repeated poll of each", () => repeats().every((now, index) => now > before[index]!));
}

const all = (tenant: Tenant, objects: any[], what: string, holds: (object) => unknown) =>
  Promise.all(objects.map((object) => tenant.when(object, what, holds)));

const routeTo = (name: string, forProvider: object) => ({
  ...exampleOf("apigatewayv2/Route").subject,
  metadata: { name },
  spec: { forProvider: { region: "us-east-1", apiIdRef: { name: "shop" }, routeKey: `GET /${name}`, ...forProvider } },
});

describe.concurrent("among repeated polls", () => {
  test("a new password in a Secret that many share reaches each database once", async () => {
    const tenant = await Tenant.open(world, { namespaced: true });
    await tenant.setSecret("common", { password: "the-first-password" });
    const forProvider = { autoGeneratePassword: undefined, passwordSecretRef: { name: "common", key: "password" } };
    const spec = { writeConnectionSecretToRef: undefined };
    const objects = await tenant.launch(
      ...CROWD.map((name) => instance({ name, spec, forProvider: { ...forProvider, identifier: name } })),
    );
    await repeating(objects);
    await tenant.setSecret("common", { password: "the-second-password" });
    const sent = () =>
      tenant.accepted("ModifyDBInstance").filter(({ input }) => input.MasterUserPassword === "the-second-password");
    await until("each password", () => sent().length >= CROWD.length);
    await repeating(objects);
    const receivers = sent().map(({ input }) => input.DBInstanceIdentifier);
    expect(receivers.toSorted()).toEqual(CROWD);
  });

  test("a default tag in a config that many share reaches each resource", async () => {
    const tenant = await Tenant.open(world, { namespaced: true });
    const objects = await tenant.launch(...CROWD.map((name) => cluster({ name })));
    await repeating(objects);
    await tenant.patch(configOf(tenant), { spec: { defaultTags: { tags: { office: "lisbon" } } } });
    await all(tenant, objects, "to show the tag", ({ status }) => status.atProvider.tagsAll.office === "lisbon");
    expect(tenant.accepted("TagResource")).toHaveLength(CROWD.length);
  });

  test("a reference that many follow is followed by each", async () => {
    const tenant = await Tenant.open(world, { namespaced: true });
    const { subject } = exampleOf("apigatewayv2/Integration");
    const forProvider = { region: "us-east-1", apiIdRef: { name: "shop" }, integrationType: "HTTP_PROXY" };
    const proxy = { ...forProvider, integrationMethod: "ANY", integrationUri: "https://example.com" };
    const named = (name: string) => ({ ...subject, metadata: { name }, spec: { forProvider: proxy } });
    const targetRef = { name: "current", policy: { resolve: "Always" } };
    const [, current, next, ...routes] = await tenant.launch(
      ...[api({ name: "shop" }), named("current"), named("next")],
      ...CROWD.map((name) => routeTo(name, { targetRef })),
    );
    await tenant.orphan(next);
    await repeating(routes);
    await tenant.annotate(current, { [ANNOTATIONS.externalName]: externalNameOf(next) });
    const target = `integrations/${externalNameOf(next)}`;
    await all(tenant, routes, "to show the new target", ({ status }) => status.atProvider.target === target);
    expect(tenant.accepted("UpdateRoute")).toHaveLength(CROWD.length);
  });

  test("a status that someone overwrote is mended, and a volatile field once --sync has passed", async () => {
    const tenant = await Tenant.open(world, { namespaced: true });
    const [object] = await tenant.launch(instance());
    await repeating([object, await tenant.create(observerOf(object))]);
    const overwrite = async (status: object) =>
      world.client.mergePatch(await world.resourceOf(object), object.metadata, { status }, { subresource: "status" });

    await overwrite({ observedGeneration: 0 });
    await tenant.when(object, "to be mended", ({ status }) => status.observedGeneration > 0);

    const latestRestorableTime = "2001-01-01T00:00:00Z";
    await overwrite({ atProvider: { latestRestorableTime } });
    await repeating([object]);
    const shown = ({ status }) => status.atProvider.latestRestorableTime;
    await tenant.when(object, "to catch up", (current) => shown(current) !== latestRestorableTime);
    expect(Date.parse(shown(await tenant.get(object)))).toBeGreaterThan(Date.parse(latestRestorableTime));
  });

  test("a change that AWS has only deferred is reported", async () => {
    const tenant = await Tenant.open(world, { namespaced: true });
    const [object] = await tenant.launch(instance());
    const observer = await tenant.create(observerOf(object));
    await repeating([object, observer]);
    const change = { DBInstanceIdentifier: "orders", AllocatedStorage: 50, ApplyImmediately: false };
    await tenant.outside("rds", "ModifyDBInstance", change);
    expect(await tenant.says(observer, "PendingChanges", /allocatedStorage: 50/)).toMatchObject({ status: "True" });
  });
});
