/** Objects whose resource provider-upjet-aws created and then lost track of, and other doubtful ownership. */
import { setTimeout as sleep } from "node:timers/promises";
import { ANNOTATIONS } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { exampleOf, externalNameOf, recordOf, SETTLE_MS, Tenant, until, World } from "@hawser/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const PASSWORD = "example-only-password";
const LONG_AGO = "2020-01-01T00:00:00Z";

let world: World;
beforeAll(async () => {
  world = await World.start({ families: ["rds", "mq", "apigatewayv2"] });
});
afterAll(() => world.stop());

const makers = {
  "rds/Instance": (tenant: Tenant, tags: object, identifier = "orders") =>
    tenant.outside("rds", "CreateDBInstance", {
      ...{ DBInstanceIdentifier: identifier, DBInstanceClass: "db.t4g.micro", Engine: "mysql", AllocatedStorage: 20 },
      ...{ EngineVersion: "8.0", MasterUsername: "admin", MasterUserPassword: PASSWORD, BackupRetentionPeriod: 7 },
      Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })),
    }),
  "mq/Broker": (tenant: Tenant, Tags: object) =>
    tenant.outside("mq", "CreateBroker", {
      ...{ BrokerName: "jobs", EngineType: "ACTIVEMQ", EngineVersion: "5.18", HostInstanceType: "mq.t3.micro", Tags },
      ...{ DeploymentMode: "SINGLE_INSTANCE", PubliclyAccessible: false, AutoMinorVersionUpgrade: true },
      Users: [{ Username: "admin", Password: PASSWORD, ConsoleAccess: true }],
    }),
};

/** A paused object as upstream leaves it: create annotations, its tags in the spec, and no external name. */
async function lostObject(title: string) {
  const tenant = await Tenant.open(world);
  const { needs, subject } = exampleOf(title);
  await tenant.launch(...needs);
  await tenant.setSecret("orders-password", { password: PASSWORD });
  const object = tenant.own(subject);
  const tags = {
    "crossplane-kind": `${object.kind}.${object.apiVersion.split("/")[0]}`.toLowerCase(),
    "crossplane-name": object.metadata.name,
    "crossplane-providerconfig": tenant.name,
  };
  if (title in makers) object.spec.forProvider.tags = tags;
  object.metadata.annotations = { [ANNOTATIONS.paused]: "true", [ANNOTATIONS.createPending]: LONG_AGO };
  object.metadata.finalizers = ["finalizer.managedresource.crossplane.io"];
  const resume = () => tenant.annotate(object, { [ANNOTATIONS.paused]: null });
  return { tenant, object, tags, resume };
}

describe.concurrent.each(["rds/Instance", "mq/Broker"] as const)("a lost %s", (title) => {
  const make = makers[title];

  test("is found and resumed without a write to AWS", async () => {
    const { tenant, object, tags, resume } = await lostObject(title);
    await tenant.create(object);
    await make(tenant, tags);
    await resume();
    expect(externalNameOf(await tenant.ready(object))).toBe(tenant.inventory(object)[0]!.id);
    expect(tenant.writes).toHaveLength(1);
  });

  test("is deleted with its object", async () => {
    const { tenant, object, tags, resume } = await lostObject(title);
    await tenant.create(object);
    await make(tenant, tags);
    await tenant.delete(object);
    await resume();
    await tenant.gone(object);
    expect(tenant.inventory(object)).toEqual([]);
  });

  async function expectLeftAlone(tenant: Tenant, object, why: RegExp, { mayImport = true } = {}) {
    const { message = "" } = await tenant.says(object, "Synced", why);
    const advice = `set the annotation crossplane.io/external-name to ${tenant.inventory(object)[0]!.id}`;
    expect(message.includes(advice), message).toBe(mayImport);
    await tenant.remove(object);
    expect(tenant.writes).toHaveLength(1);
    expect(tenant.inventory(object)).toHaveLength(1);
  }

  test("is left alone when it is older than the object", async () => {
    const { tenant, object, tags, resume } = await lostObject(title);
    await make(tenant, tags);
    // Kubernetes keeps creation times in whole seconds.
    await sleep(1100);
    await tenant.create(object);
    await resume();
    await expectLeftAlone(tenant, object, /not younger than the object/);
  });

  test("is left alone when it carries another create's token", async () => {
    const { tenant, object, tags, resume } = await lostObject(title);
    await tenant.create(object);
    await make(tenant, { ...tags, "hawser.dev/create-token": "0".repeat(32) });
    await resume();
    await expectLeftAlone(tenant, object, /token of another create/);
  });

  test("is left alone when another object holds it", async () => {
    const { tenant, object, tags, resume } = await lostObject(title);
    await tenant.create(object);
    await make(tenant, tags);
    const { subject } = exampleOf(title);
    const annotations = { [ANNOTATIONS.externalName]: tenant.inventory(object)[0]!.id };
    const spec = { managementPolicies: ["Observe"], forProvider: { region: "us-east-1" } };
    await tenant.launch({ ...subject, metadata: { name: "holder", annotations }, spec });
    await resume();
    await expectLeftAlone(tenant, object, /"holder-\w+" holds it/, { mayImport: false });
  });

  test("is left alone when its tags name another object", async () => {
    const { tenant, object, tags, resume } = await lostObject(title);
    await tenant.create(object);
    await make(tenant, { ...tags, "crossplane-name": "another" });
    await resume();
    await expectLeftAlone(tenant, object, /did not create it/);
  });

  test("is created when the lost create never landed", async () => {
    const { tenant, object, resume } = await lostObject(title);
    await tenant.create(object);
    await resume();
    await tenant.ready(object);
    expect(tenant.inventory(object)).toHaveLength(1);
  });
});

test.concurrent(
  "an Instance whose identifier Terraform made up is found by its tags, unless there are two",
  async () => {
    const { tenant, object, tags, resume } = await lostObject("rds/Instance");
    delete object.spec.forProvider.identifier;
    await tenant.create(object);
    await makers["rds/Instance"](tenant, tags, "terraform-1");
    await makers["rds/Instance"](tenant, tags, "terraform-2");
    await resume();
    await tenant.says(object, "Synced", /bears this object's tags, but so does db-/);

    await tenant.outside("rds", "DeleteDBInstance", { DBInstanceIdentifier: "terraform-1", SkipFinalSnapshot: true });
    expect((await tenant.ready(object)).spec.forProvider.identifier).toBe("terraform-2");
  },
);

test.concurrent("an Integration that upstream left mid-create stops until a person decides", async () => {
  const { tenant, object, resume } = await lostObject("apigatewayv2/Integration");
  await tenant.create(object);
  await resume();
  await tenant.says(object, "Synced", /cannot determine creation result/);
  expect(tenant.accepted("CreateIntegration")).toEqual([]);

  await tenant.annotate(object, { [ANNOTATIONS.createPending]: null });
  await tenant.ready(object);
  expect(tenant.accepted("CreateIntegration")).toHaveLength(1);
});

test.concurrent("a late twin that something uses is reported and kept, and goes once it is free", async () => {
  const tenant = await Tenant.open(world);
  const { needs, subject } = exampleOf("apigatewayv2/Integration");
  const ApiId = externalNameOf((await tenant.launch(...needs))[0]);
  let land = () => {};
  const held = new Promise<void>((resolve) => (land = resolve));
  const rule = { account: tenant.account, operation: "CreateIntegration" };
  world.aws.inject({
    ...rule,
    effect: { when: "before", act: ({ hangUp }) => (hangUp(), held.then(() => "continue")) },
  });
  const object = tenant.own(subject);
  await tenant.create(object);
  const { id } = recordOf(await tenant.when(object, "to be created again", (each) => recordOf(each).id));

  await tenant.annotate(object, { [ANNOTATIONS.paused]: "true" });
  await tenant.says(object, "Synced", /ReconcilePaused/);
  land();
  await world.aws.idle(tenant.account);
  const twin = tenant.inventory(object).find((each) => each.id !== id)!.id;
  const route = await tenant.outside("apigatewayv2", "CreateRoute", {
    ApiId,
    RouteKey: "GET /",
    Target: `integrations/${twin}`,
  });
  await tenant.annotate(object, { [ANNOTATIONS.paused]: null });
  await tenant.says(object, "Warning", new RegExp(`${twin} was also made .* route "GET /" uses it`));
  expect(tenant.writes.map(({ operation }) => operation)).not.toContain("DeleteIntegration");

  await tenant.outside("apigatewayv2", "DeleteRoute", { ApiId, RouteId: route.RouteId });
  await tenant.when(object, "to be rid of its twin", (each) => !recordOf(each).leftovers);
  expect(tenant.inventory(object).map((each) => each.id)).toEqual([id]);
});

test.concurrent.for([
  ["apigatewayv2/Route", { OperationName: "Theirs" }],
  ["rds/InstanceRoleAssociation", { FeatureName: "theirs" }],
] as const)(
  "a %s with other values that takes our key while our request is lost is not ours",
  async ([title, theirs]) => {
    const tenant = await Tenant.open(world);
    const { needs, subject, bound } = exampleOf(title);
    await tenant.launch(...needs);
    const operation = Object.values(bound.table.create)[0]!.name;
    const instead = ({ input }) =>
      tenant.outside(bound.table.family, operation, { ...input, ...theirs }).then(() => "drop");
    world.aws.inject({ account: tenant.account, operation, effect: effects.callback("before", instead) });
    const object = tenant.own(subject);
    await tenant.create(object);

    await tenant.says(object, "Synced", /cannot determine creation result.*differs from the spec/);
    await tenant.remove(object);
    expect(tenant.inventory(object)).toHaveLength(1);
  },
);

test.concurrent("an external name wins over the record only if it names a resource", async () => {
  const tenant = await Tenant.open(world);
  const { subject } = exampleOf("apigatewayv2/API");
  const [api] = await tenant.launch(subject);
  await tenant.annotate(api, { [ANNOTATIONS.externalName]: "nothing" });
  await tenant.says(api, "Synced", new RegExp(`"nothing" names no resource.* still holds ${externalNameOf(api)}`));
  await tenant.annotate(api, { [ANNOTATIONS.externalName]: null });
  await tenant.when(api, "to get its name back", (object) => externalNameOf(object) === externalNameOf(api));

  const other = await tenant.outside("apigatewayv2", "CreateApi", { Name: "other", ProtocolType: "HTTP" });
  await tenant.annotate(api, { [ANNOTATIONS.externalName]: other.ApiId });
  await tenant.when(api, "to follow its external name", (object) => recordOf(object).id === other.ApiId);
  expect(tenant.accepted("CreateApi")).toHaveLength(2);
  const warns = async () => (await tenant.events(api)).find(({ reason }) => reason === "LeftExternalResource");
  expect((await until("a warning", warns)).message).toContain(`${externalNameOf(api)} is no longer managed`);
});

test.concurrent("editing the region or the parent makes no second resource, and deletion finds the first", async () => {
  const tenant = await Tenant.open(world);
  const { needs, subject } = exampleOf("apigatewayv2/Integration");
  const [api, integration] = await tenant.launch(...needs, subject);
  await sleep(SETTLE_MS);
  await tenant.edit(integration, { region: "eu-west-1", apiId: "elsewhere" });
  const { message } = await tenant.says(integration, "Synced", /cannot be changed/);
  expect(message).toContain(
    `apiId cannot be changed after creation: the spec has "elsewhere" and the resource is in "${externalNameOf(api)}"`,
  );
  expect(message).toContain('region cannot be changed after creation: the spec has "eu-west-1"');
  await tenant.remove(integration);
  expect(tenant.accepted("CreateIntegration")).toHaveLength(1);
  expect(tenant.inventory(integration)).toEqual([]);
});

test.concurrent("a resource deleted behind our back is made again, and no other 404 is taken for that", async () => {
  const tenant = await Tenant.open(world);
  const [api] = await tenant.launch(exampleOf("apigatewayv2/API").subject);
  await sleep(SETTLE_MS);
  const odd = world.aws.inject({
    account: tenant.account,
    operation: "GetApi",
    times: Infinity,
    effect: effects.error("UnknownError", 404),
  });
  await tenant.says(api, "Synced", /observe failed/);
  odd.remove();
  await tenant.ready(api);
  expect(tenant.accepted("CreateApi")).toHaveLength(1);

  await tenant.outside("apigatewayv2", "DeleteApi", { ApiId: externalNameOf(api) });
  const again = await tenant.when(api, "to be made again", (object) => externalNameOf(object) !== externalNameOf(api));
  expect(tenant.inventory(api).map(({ id }) => id)).toEqual([externalNameOf(again)]);
  await until("a warning", async () =>
    (await tenant.events(api)).some(({ reason }) => reason === "RecreatedExternalResource"),
  );
});
