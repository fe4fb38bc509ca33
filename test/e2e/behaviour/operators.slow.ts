/** What the providers show and add for the people who run them. */
import { exampleOf, externalNameOf, FAST, Tenant, until, World } from "@hawser/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { api, broker, configOf, instance } from "../contract/support/manifests.ts";

let world: World;
beforeAll(async () => {
  world = await World.start({
    families: ["apigatewayv2", "rds", "mq"],
    providerArgs: [...FAST, "--default-tags", "company=acme, env=flag"],
  });
});
afterAll(() => world.stop());

describe.concurrent("status.diff", () => {
  test("shows what an observe-only object would change, and goes when that is no more", async () => {
    const tenant = await Tenant.open(world);
    const Tags = { company: "acme", env: "flag" };
    const { ApiId } = await tenant.outside("apigatewayv2", "CreateApi", {
      Name: "shop",
      ProtocolType: "HTTP",
      Description: "live",
      Tags,
    });
    const [object] = await tenant.launch({
      ...api({ annotations: { "crossplane.io/external-name": ApiId } }),
      spec: {
        managementPolicies: ["Observe"],
        forProvider: { region: "us-east-1", description: "wanted", protocolType: "WEBSOCKET" },
      },
    });
    expect(object.status.diff).toEqual([
      { field: "description", action: "Update", desired: '"wanted"', actual: '"live"' },
      { field: "protocolType", action: "Refuse", desired: '"WEBSOCKET"', actual: '"HTTP"' },
    ]);
    expect(await tenant.writesOver(object)).toEqual([]);

    await tenant.patch(object, {
      spec: { managementPolicies: ["*"], forProvider: { name: "shop", protocolType: "HTTP" } },
    });
    expect((await tenant.ready(object)).status.diff).toBeUndefined();
    const updates = await until("an event", async () =>
      (await tenant.events(object)).find(({ reason }) => reason === "UpdatedExternalResource"),
    );
    expect(updates.message).toBe("Successfully requested an update of description");
  });

  test("names a password that is owed, and not its value", async () => {
    const tenant = await Tenant.open(world);
    const [object] = await tenant.launch(instance({ spec: { managementPolicies: ["Observe", "Create"] } }));
    await tenant.setSecret("orders-password", { password: "a-new-password" });
    const { status } = await tenant.when(object, "to differ", (current) => current.status.diff);
    expect(status.diff).toEqual([{ field: "password", action: "Update" }]);
  });
});

describe.concurrent("default tags", () => {
  test("go with the create, yield to the config and the spec, and stay out of the spec", async () => {
    const tenant = await Tenant.open(world, {
      config: () => ({ defaultTags: { tags: { env: "config", team: "config" } } }),
    });
    const [object] = await tenant.launch(api({ forProvider: { tags: { team: "spec" } } }));
    const tags = { company: "acme", env: "config", team: "spec" };
    expect(tenant.accepted("CreateApi")[0]!.input).toMatchObject({ Tags: tags });
    expect(object.status.atProvider.tagsAll).toMatchObject(tags);
    for (const own of [object.spec.forProvider.tags, object.status.atProvider.tags])
      expect(own).not.toHaveProperty("company");
    expect(await tenant.writesOver(object)).toEqual([]);

    await tenant.edit(object, { tags: { team: null } });
    await until("the default to take over", () => tenant.inventory(object)[0]!.tags.team === "config");
    await tenant.patch(configOf(tenant), { spec: { defaultTags: { tags: { team: null, added: "later" } } } });
    await until(
      "the config's change",
      () => tenant.inventory(object)[0]!.tags.added && !tenant.inventory(object)[0]!.tags.team,
    );
    // A config's change makes no new generation, so only the status itself shows that it has caught up.
    await tenant.when(
      object,
      "to show the tags",
      ({ status: { atProvider } }) => atProvider.tagsAll.added && !atProvider.tagsAll.team,
    );
    await tenant.ready(object);
    expect(await tenant.writesOver(object)).toEqual([]);
  });

  test("remove nothing from a resource whose spec sets no tags", async () => {
    const tenant = await Tenant.open(world);
    const { ApiId } = await tenant.outside("apigatewayv2", "CreateApi", {
      Name: "shop",
      ProtocolType: "HTTP",
      Tags: { theirs: "1" },
    });
    const [object] = await tenant.launch({
      ...api({ annotations: { "crossplane.io/external-name": ApiId } }),
      spec: {
        managementPolicies: ["Observe", "Update"],
        forProvider: { region: "us-east-1", name: "shop", protocolType: "HTTP" },
      },
    });
    expect(tenant.inventory(object)[0]!.tags).toEqual({ theirs: "1", company: "acme", env: "flag" });
    expect(await tenant.writesOver(object)).toEqual([]);
  });
});

test.concurrent("a ProviderConfig's ignored keys and prefixes are left alone", async () => {
  const tenant = await Tenant.open(world, {
    namespaced: true,
    config: () => ({ ignoreTags: { keys: ["owner"], keyPrefixes: ["cost:"] } }),
  });
  const [object] = await tenant.launch(api());
  const Tags = { owner: "finance", "cost:centre": "42", owners: "stray" };
  await tenant.outside("apigatewayv2", "TagResource", { ResourceArn: object.status.atProvider.arn, Tags });
  await until("the stray tag to be removed", () => !("owners" in tenant.inventory(object)[0]!.tags));
  expect(tenant.inventory(object)[0]!.tags).toMatchObject({ owner: "finance", "cost:centre": "42" });
  expect((await tenant.ready(object)).status.atProvider.tagsAll).not.toHaveProperty("owner");
});

test.concurrent("a Cluster's secret has username and password beside upstream's keys", async () => {
  const tenant = await Tenant.open(world);
  await tenant.launch(exampleOf("rds/Cluster").subject);
  const { password } = (await tenant.secret("catalog-password"))!;
  expect(password).toHaveLength(27);
  expect(await tenant.secret("catalog-connection")).toMatchObject({
    username: "owner",
    password,
    master_username: "owner",
    "attribute.master_password": password,
  });
});

test.concurrent("MQ users get generated passwords, each its own, and keep them", async () => {
  const tenant = await Tenant.open(world);
  const ref = (key: string) => ({ namespace: "default", name: "generated", key });
  const user = ["admin", "app"].map((username) => ({ username, passwordSecretRef: ref(username) }));
  const mailer = structuredClone(exampleOf("mq/User").subject);
  Object.assign(mailer.spec.forProvider, { autoGeneratePassword: true, passwordSecretRef: ref("mailer") });
  const [object, separate] = await tenant.launch(broker({ forProvider: { autoGeneratePassword: true, user } }), mailer);

  const passwords = (await tenant.secret("generated"))!;
  expect(new Set(Object.values(passwords)).size).toBe(3);
  for (const username of ["admin", "app", "mailer"]) {
    expect(passwords[username]).toMatch(/^[A-Za-z0-9]{27}$/);
    expect(world.aws.brokerPassword(externalNameOf(object), username, { account: tenant.account })).toBe(
      passwords[username],
    );
  }
  expect((await tenant.secret("jobs-connection"))!["attribute.user.1.password"]).toBe(passwords.app);
  expect((await tenant.secret("mailer-connection"))!["attribute.password"]).toBe(passwords.mailer);
  await tenant.ready(object);
  expect(await tenant.writesOver(separate)).toEqual([]);
});
