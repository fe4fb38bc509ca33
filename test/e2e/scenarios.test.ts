/** The five manifests in examples/, and the fault that each one's header names. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { effects } from "@hawser/sandbox";
import { boundKindOf, externalNameOf, readManifests, recordOf, Tenant, until, World } from "@hawser/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { randomFrom, sample } from "../../packages/testkit/src/faults/schedules.ts";

const folder = join(projectRoot(), "examples");
const files = readdirSync(folder).filter((name) => /^\d-.*\.yaml$/.test(name));
const scenario = (number: number) =>
  readManifests(
    join(
      folder,
      files.find((name) => name.startsWith(`${number}-`))!,
    ),
  );
const everything = files.flatMap((name) => readManifests(join(folder, name)));

const CREATES = {
  CreateApi: 1,
  CreateIntegration: 1,
  CreateRoute: 1,
  CreateDBInstance: 1,
  RestoreDBInstanceToPointInTime: 1,
  CreateCluster: 1,
  RegisterTaskDefinition: 1,
  CreateService: 1,
  CreateBroker: 1,
};

/** A Service's status goes on changing after it is Ready, until its tasks run. */
const rolledOut = (tenant: Tenant, service) =>
  tenant.when(service, "to be rolled out", ({ status }) => status.atProvider.rolloutState === "COMPLETED");

let world: World;
beforeAll(async () => {
  const timing = { instanceCreating: 1000, brokerCreating: 1000 };
  world = await World.start({ families: ["apigatewayv2", "ecs", "mq", "rds", "config"], aws: { timing } });
});
afterAll(() => world.stop());

test.concurrent.for([
  ["as written", everything],
  ["in reverse", everything.toReversed()],
  ["shuffled", sample(everything, Infinity, randomFrom(1, "order"))],
] as const)("applied %s, each object is made once, stays quiet and leaves nothing", async ([, manifests]) => {
  const tenant = await Tenant.open(world);
  const objects = manifests.map((manifest) => tenant.own(manifest));
  for (const object of objects) {
    await tenant.create(object);
    // The next object comes only when the provider has met this one without it.
    if (boundKindOf(object)) await tenant.when(object, "to have a status", ({ status }) => status);
  }
  const managed = objects.filter(boundKindOf);
  await Promise.all(managed.map((object) => tenant.ready(object)));
  const counts = Object.keys(CREATES).map((operation) => [operation, tenant.accepted(operation).length]);
  expect(Object.fromEntries(counts)).toEqual(CREATES);
  expect(tenant.inventory()).toHaveLength(9);
  await rolledOut(
    tenant,
    managed.find(({ kind }) => kind === "Service"),
  );
  expect((await Promise.all(managed.map((object) => tenant.writesOver(object, 4)))).flat()).toEqual([]);

  const conditions = (await Promise.all(managed.map((object) => tenant.get(object)))).flatMap(
    ({ status }) => status.conditions,
  );
  expect(conditions.filter(({ type }) => type === "Warning")).toEqual([]);

  const password = world.aws.masterPassword("ledger", { account: tenant.account });
  expect(password).toMatch(/^[A-Za-z0-9]{27}$/);
  const address = expect.stringMatching(/^ledger\./);
  expect(await tenant.secret("ledger-connection")).toEqual({
    endpoint: expect.stringMatching(/^ledger\..+:1433$/),
    address,
    host: address,
    port: "1433",
    username: "ledgeradmin",
    password,
    "attribute.password": password,
  });
  expect(await tenant.secret("ledger-copy-connection")).toMatchObject({
    endpoint: expect.stringMatching(/^ledger-copy\..+:1433$/),
    username: "ledgeradmin",
  });
  expect(await tenant.secret("events-connection")).toMatchObject({
    instance_0_endpoint_0: expect.stringMatching(/^amqps:/),
    instance_0_console_url: expect.stringMatching(/^https:/),
    "attribute.user.0.password": "example-only-password",
  });

  await tenant.remove(...managed);
  expect(tenant.inventory()).toEqual([]);
});

// These kill the providers, so they run one after another.
describe("the fault in the header", () => {
  test("1: under load, with answers lost and the provider killed, no second integration appears", async () => {
    const tenant = await Tenant.open(world);
    const [api, integration] = scenario(1);
    await tenant.launch(api);
    const provider = world.sandbox.provider("apigatewayv2");
    const rule = { account: tenant.account, operation: "CreateIntegration" };
    let calls = 0;
    const lost = world.aws.inject({ ...rule, times: 8, match: () => ++calls % 2 === 0, effect: effects.drop("after") });
    const killed = world.aws.inject({ ...rule, skip: 5, effect: effects.callback("after", () => provider.kill()) });
    const copies = Array.from({ length: 25 }, (_, n) =>
      tenant.own({ ...integration, metadata: { name: `orders-${n}` } }),
    );

    await Promise.all(copies.map((copy) => tenant.create(copy)));
    await Promise.all(copies.map((copy) => tenant.annotate(copy, { "example.com/touched": "yes" })));
    await killed.firstHit;
    await provider.exited();
    await provider.restart();
    const ready = await Promise.all(copies.map((copy) => tenant.ready(copy)));

    expect(lost.hits).toBeGreaterThan(0);
    expect(tenant.accepted("CreateIntegration")).toHaveLength(25);
    expect(
      tenant
        .inventory(integration)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(ready.map(externalNameOf).sort());
    await tenant.remove(...copies);
    expect(tenant.inventory(integration)).toEqual([]);
  });

  test("2: a token that expires and a wait that times out after the create lose no database", async () => {
    const tenant = await Tenant.open(world);
    const { account } = tenant;
    world.aws.setTiming({ instanceCreating: Infinity }, account);
    const expired = world.aws.inject({
      account,
      times: Infinity,
      match: () => tenant.accepted("CreateDBInstance").length > 0,
      effect: effects.expiredToken(),
    });
    const [manifest] = scenario(2);
    const ledger = tenant.own({
      ...manifest,
      metadata: { name: "ledger", annotations: { "hawser.dev/create-timeout": "1s" } },
    });
    await tenant.create(ledger);

    await tenant.says(ledger, "Synced", /CreateTimedOut.*ExpiredToken/);
    expect(externalNameOf(await tenant.get(ledger))).toBe(tenant.inventory(ledger)[0]!.id);
    await world.sandbox.provider("rds").kill();
    expired.remove();
    world.aws.setTiming({ instanceCreating: 0 }, account);
    await world.sandbox.provider("rds").restart();

    await tenant.ready(ledger);
    expect(tenant.writes.filter(({ operation }) => operation === "CreateDBInstance")).toHaveLength(1);
  });

  test("3: a restore that outlasts its timeout is not started again, and gets the settings that it lacked", async () => {
    const tenant = await Tenant.open(world);
    const { account } = tenant;
    await tenant.launch(...scenario(2));
    world.aws.setTiming({ instanceCreating: Infinity }, account);
    // Older RDS APIs cannot carry the retention in a restore; the copy then has its source's.
    const uncarried = effects.callback("before", ({ input }) => Reflect.deleteProperty(input, "BackupRetentionPeriod"));
    world.aws.inject({ account, operation: "RestoreDBInstanceToPointInTime", effect: uncarried });
    const copy = tenant.own(scenario(3)[0]);
    await tenant.create(copy);
    await tenant.says(copy, "Ready", /Creating.*creating/);

    await tenant.annotate(copy, { "hawser.dev/create-timeout": "1ms" });
    await tenant.says(copy, "Synced", /CreateTimedOut/);
    await world.sandbox.provider("rds").restart();
    world.aws.setTiming({ instanceCreating: 0 }, account);

    expect((await tenant.ready(copy)).status.atProvider.backupRetentionPeriod).toBe(1);
    expect(tenant.writes.filter(({ operation }) => operation.startsWith("Restore"))).toHaveLength(1);
    expect(tenant.accepted("ModifyDBInstance").map(({ input }) => input)).toEqual([
      { DBInstanceIdentifier: "ledger-copy", BackupRetentionPeriod: 1, ApplyImmediately: true },
    ]);
  });

  test("4: restarts register no revision, and a bare family causes no update", async () => {
    const tenant = await Tenant.open(world);
    const provider = world.sandbox.provider("ecs");
    const kill = effects.callback("after", () => provider.kill());
    const killed = world.aws.inject({ account: tenant.account, operation: "RegisterTaskDefinition", effect: kill });
    const objects = scenario(4).map((manifest) => tenant.own(manifest));
    const [, definition, service] = objects;
    await tenant.create(...objects);
    await killed.firstHit;
    await provider.exited();

    for (let restarts = 0; restarts < 3; restarts++) {
      await provider.kill();
      await provider.restart();
      await Promise.all(objects.map((object) => tenant.ready(object)));
      expect(await tenant.writesOver(definition, 1)).toEqual([]);
    }
    await rolledOut(tenant, service);
    expect(await tenant.writesOver(service)).toEqual([]);
    expect(tenant.accepted("RegisterTaskDefinition")).toHaveLength(1);
    expect(tenant.accepted("UpdateService")).toEqual([]);
    expect(recordOf(await tenant.get(definition)).id).toMatch(/task-definition\/checkout:1$/);
    expect((await tenant.get(service)).status.atProvider.taskDefinition).toBe("checkout:1");
  });

  test("5: a slow broker whose create lost its answer is found again, and its secret fills in", async () => {
    const tenant = await Tenant.open(world);
    const { account } = tenant;
    world.aws.setTiming({ brokerCreating: Infinity }, account);
    world.aws.inject({ account, operation: "CreateBroker", effect: effects.drop("after") });
    const [secret, broker] = scenario(5).map((manifest) => tenant.own(manifest));
    await tenant.create(secret, broker);

    await tenant.says(broker, "Ready", /CREATION_IN_PROGRESS/);
    const early = await until("the connection secret", () => tenant.secret("events-connection"));
    expect(early).not.toHaveProperty("instance_0_endpoint_0");
    world.aws.setTiming({ brokerCreating: 0 }, account);

    await tenant.ready(broker);
    expect(await tenant.secret("events-connection")).toMatchObject({
      instance_0_endpoint_0: expect.stringMatching(/^amqps:/),
      instance_0_console_url: expect.stringMatching(/^https:/),
    });
    expect(tenant.writes.filter(({ operation }) => operation === "CreateBroker")).toHaveLength(1);
  });
});
