/** RDS says `available` before a change is in force. Ready, and the connection secret, must not. */
import { ANNOTATIONS, conditionOf, isTrue } from "@hawser/runtime";
import { recordOf, SETTLE_MS, type Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import {
  cluster,
  copy,
  edited,
  expectQuiet,
  instance,
  member,
  named,
  PASSWORD,
  sent,
  start,
  told,
  useWorld,
  world,
} from "./databases/support.ts";

useWorld();

const hold = (tenant: Tenant, timing: object) => world.aws.setTiming(timing, tenant.account);

/** Resolves to the object once the provider has looked again, later than a stale read could explain. */
async function afterSettling(tenant: Tenant, object) {
  const from = Date.now() + SETTLE_MS;
  await until("the settling time to pass", () => Date.now() > from);
  const reads = tenant.calls.length;
  await until("further reads", () => tenant.calls.length >= reads + 4);
  return tenant.get(object);
}

const SECRET = { name: "copy-password", key: "password" };
const restoredInstance = () =>
  copy({
    restoreToPointInTime: { sourceDbInstanceIdentifier: "orders", useLatestRestorableTime: true },
    autoGeneratePassword: true,
    passwordSecretRef: SECRET,
  });
const restoredCluster = () =>
  cluster(
    {
      restoreToPointInTime: { sourceClusterIdentifier: "catalog", useLatestRestorableTime: true },
      masterPasswordSecretRef: SECRET,
    },
    "copy",
  );

describe.concurrent.each([
  { kind: "Instance", make: instance, restored: restoredInstance, name: "orders" },
  { kind: "Cluster", make: cluster, restored: restoredCluster, name: "catalog" },
])("any $kind", ({ kind, make, restored, name }) => {
  test("that is restored is Ready only once its published password works", async () => {
    const { tenant } = await start(make());
    hold(tenant, { modifyStarting: Infinity, staleReads: 200 });
    const manifest = restored();
    manifest.spec.writeConnectionSecretToRef = { name: "copy-connection" };
    const db = await tenant.create(tenant.own(manifest));
    await tenant.says(db, "PendingChanges", /assword does not work yet/);
    expect(isTrue(await afterSettling(tenant, db), "Ready")).toBe(false);
    hold(tenant, { modifyStarting: 0 });
    await tenant.when(db, "to be Ready", (now) => isTrue(now, "Ready"));
    const { password } = (await tenant.secret(SECRET.name))!;
    expect([world.aws.masterPassword("copy", tenant), (await tenant.secret("copy-connection"))!.password]).toEqual([
      password,
      password,
    ]);
    expect(sent(tenant, `ModifyDB${kind}`)).toHaveLength(1);
  });

  test("publishes a new password only once it works", async () => {
    const { tenant, db } = await start(make());
    const published = async () => (await tenant.secret(`${name}-connection`))!.password;
    const old = await published();
    hold(tenant, { modifyStarting: Infinity, staleReads: 200 });
    await tenant.setSecret(`${name}-password`, { password: PASSWORD });
    await tenant.says(db, "PendingChanges", /assword does not work yet/);
    await afterSettling(tenant, db);
    expect([await published(), world.aws.masterPassword(name, tenant)]).toEqual([old, old]);
    hold(tenant, { modifyStarting: 0 });
    await until("the new password", async () => (await published()) === PASSWORD);
    expect(world.aws.masterPassword(name, tenant)).toBe(PASSWORD);
  });

  test("is still updating while an immediate upgrade is only pending", async () => {
    const { tenant, db } = await start(make());
    const engineVersion = kind === "Instance" ? "8.0.99" : "16.99";
    hold(tenant, { modifyStarting: Infinity, staleReads: 200 });
    await tenant.edit(db, { engineVersion });
    await tenant.says(db, "Ready", /AWS to apply engineVersion/);
    expect(recordOf(await afterSettling(tenant, db)).updating).toBeDefined();
    hold(tenant, { modifyStarting: 0 });
    expect((await tenant.ready(db)).status.atProvider.engineVersionActual).toBe(engineVersion);
    expect(sent(tenant, `ModifyDB${kind}`)).toHaveLength(1);
  });
});

test.concurrent("a replica is not Ready before the upgrade that follows its create", async () => {
  const { tenant } = await start(instance());
  hold(tenant, { modifyStarting: Infinity, staleReads: 200 });
  const db = await tenant.create(tenant.own(copy({ replicateSourceDb: "orders", engineVersion: "8.0.99" })));
  await tenant.says(db, "Ready", /Creating: .*AWS to apply engineVersion/);
  expect(isTrue(await afterSettling(tenant, db), "Ready")).toBe(false);
  hold(tenant, { modifyStarting: 0 });
  const ready = await tenant.when(db, "to be Ready", (now) => isTrue(now, "Ready"));
  expect(ready.status.atProvider.engineVersionActual).toBe("8.0.99");
});

describe.concurrent("a parameter that waits for a reboot", () => {
  async function rebootOnce(tenant: Tenant, object, identifier: string): Promise<void> {
    expect(sent(tenant, "RebootDBInstance")).toEqual([]);
    await tenant.annotate(object, { [ANNOTATIONS.reboot]: "first" });
    await told(tenant, object, "RebootedExternalResource");
    await tenant.when(
      object,
      "to have nothing pending",
      (now) => !conditionOf(now, "PendingChanges") && tenant.isReady(now),
    );
    await expectQuiet(tenant, object);
    expect(sent(tenant, "RebootDBInstance")).toEqual([{ DBInstanceIdentifier: identifier }]);
  }

  test("is shown on an Instance, which the annotation reboots once", async () => {
    const { tenant, db } = await start(named("ParameterGroup", "tuned", { family: "mysql8.0" }), instance());
    await edited(tenant, db, { parameterGroupName: "tuned" });
    await tenant.says(db, "PendingChanges", /parameter group tuned waits for a reboot/);
    await rebootOnce(tenant, db, "orders");
  });

  test("is shown on a Cluster and its instance, which the annotation reboots once", async () => {
    const { tenant, objects, db } = await start(
      named("ClusterParameterGroup", "tuned", { family: "aurora-postgresql16" }),
      cluster({ dbClusterParameterGroupName: "tuned" }),
      member(),
    );
    const parameter = [{ name: "max_connections", value: "200", applyMethod: "pending-reboot" }];
    await edited(tenant, objects[0], { parameter });
    await tenant.says(objects[1], "PendingChanges", /cluster parameter group tuned on writer waits for a reboot/);
    await tenant.says(db, "PendingChanges", /cluster parameter group tuned waits for a reboot/);
    await rebootOnce(tenant, db, "writer");
    await tenant.when(objects[1], "to have nothing pending", (now) => !conditionOf(now, "PendingChanges"));
  });
});
