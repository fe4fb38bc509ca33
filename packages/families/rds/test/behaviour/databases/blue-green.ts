/** Blue/green updates. */
import { ANNOTATIONS } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { exampleOf, externalNameOf, recordOf, Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { edited, expectQuiet, instance, operationsSince, sent, shows, start, world } from "./support.ts";

const blueGreen = (forProvider = {}) =>
  instance({
    ...{ engine: "postgres", engineVersion: "15.6", multiAz: true, deletionProtection: true },
    ...{ blueGreenUpdate: { enabled: true }, ...forProvider },
  });

const deploymentsOf = async (tenant: Tenant) =>
  (await tenant.outside("rds", "DescribeBlueGreenDeployments", {})).BlueGreenDeployments ?? [];

/** One deployment was made and switched, and all that is left is the new instance, which the object holds. */
async function expectReplaced(tenant: Tenant, blue) {
  const moved = (now) => recordOf(now).id !== recordOf(blue).id && tenant.isReady(now);
  const green = await tenant.when(blue, "to follow the switchover", moved);
  expect(green.status.atProvider).toMatchObject({ identifier: "orders", engineVersionActual: "15.7" });
  expect(tenant.inventory(blue).map(({ id }) => id)).toEqual([externalNameOf(green)]);
  expect(green.status.atProvider.deletionProtection).toBe(true);
  expect(await deploymentsOf(tenant)).toEqual([]);
  for (const step of ["Create", "Switchover"]) expect(tenant.accepted(`${step}BlueGreenDeployment`)).toHaveLength(1);
  expect((await tenant.secret("orders-connection"))?.address).toMatch(/^orders\./);
  return green;
}

describe.concurrent("a blue/green update", () => {
  test("survives a lost answer at every step, and changes only what is harmless in place", async () => {
    const { tenant, db } = await start(blueGreen());
    const steps = ["Create", "Switchover", "Delete"].map((step) => `${step}BlueGreenDeployment`);
    for (const operation of [...steps, "DeleteDBInstance"]) {
      world.aws.inject({ account: tenant.account, operation, effect: effects.drop("after") });
    }
    const others = { instanceClass: "db.t4g.small", caCertIdentifier: "rds-ca-ecc384-g1", backupRetentionPeriod: 9 };
    await tenant.edit(db, { engineVersion: "15.7", ...others });
    expect((await expectReplaced(tenant, db)).status.atProvider).toMatchObject(others);
    expect(sent(tenant, "ModifyDBInstance").filter((input) => input.DBInstanceIdentifier === "orders")).toEqual([
      { DBInstanceIdentifier: "orders", BackupRetentionPeriod: 9, ApplyImmediately: true },
    ]);
    await expectQuiet(tenant, db);
  });

  test.for(["made", "switched", "rid of its old instance"])("resumes upstream's deployment, once %s", async (stage) => {
    const { tenant, db } = await start(blueGreen());
    await tenant.annotate(db, { [ANNOTATIONS.paused]: "true" });
    await tenant.says(db, "Synced", /ReconcilePaused/);
    const { BlueGreenDeployment } = await tenant.outside("rds", "CreateBlueGreenDeployment", {
      ...{ BlueGreenDeploymentName: "orders", Source: db.status.atProvider.arn, TargetEngineVersion: "15.7" },
    });
    const { BlueGreenDeploymentIdentifier } = BlueGreenDeployment;
    if (stage !== "made")
      await tenant.outside("rds", "SwitchoverBlueGreenDeployment", { BlueGreenDeploymentIdentifier });
    if (stage.startsWith("rid")) {
      await tenant.outside("rds", "ModifyDBInstance", {
        DBInstanceIdentifier: "orders-old1",
        DeletionProtection: false,
      });
      await tenant.outside("rds", "DeleteDBInstance", { DBInstanceIdentifier: "orders-old1", SkipFinalSnapshot: true });
    }
    await tenant.edit(db, { engineVersion: "15.7" });
    await tenant.annotate(db, { [ANNOTATIONS.paused]: null, [ANNOTATIONS.record]: null });
    await expectReplaced(tenant, db);
  });

  /** Resolves while the green instance is being made. `release` lets AWS finish it. */
  async function midway(forProvider = {}) {
    const { tenant, db } = await start(blueGreen(forProvider));
    world.aws.setTiming({ instanceCreating: Infinity }, tenant.account);
    await tenant.edit(db, { engineVersion: "15.8" });
    await tenant.says(db, "Ready", /PROVISIONING/);
    expect(tenant.inventory(db)).toHaveLength(2);
    return { tenant, db, release: () => world.aws.setTiming({ instanceCreating: 0 }, tenant.account) };
  }

  test("leaves no green instance when the object is deleted midway", async () => {
    const { tenant, db } = await midway({ deletionProtection: false });
    await tenant.remove(db);
    expect([tenant.inventory(), await deploymentsOf(tenant)]).toEqual([[], []]);
  });

  test("leaves only the new instance's snapshot when the object is deleted during the switchover", async () => {
    const final = { skipFinalSnapshot: false, finalSnapshotIdentifier: "last" };
    const { tenant, db, release } = await midway({ deletionProtection: false, ...final });
    world.aws.setTiming({ instanceModifying: Infinity }, tenant.account);
    release();
    await until("the switchover", () => sent(tenant, "SwitchoverBlueGreenDeployment").length > 0);
    await tenant.delete(db);
    await tenant.says(db, "Ready", /Deleting.*switchover/);
    world.aws.setTiming({ instanceModifying: 0 }, tenant.account);
    await tenant.gone(db);
    expect(tenant.inventory().map(({ id }) => id)).toEqual(["last"]);
    expect(
      (await tenant.outside("rds", "DescribeDBSnapshots", { DBSnapshotIdentifier: "last" })).DBSnapshots,
    ).toMatchObject([{ EngineVersion: "15.8" }]);
  });

  test("is given up when the edit is undone and the feature switched off", async () => {
    const { tenant, db, release } = await midway();
    await tenant.edit(db, { engineVersion: "15.6", blueGreenUpdate: null });
    await tenant.says(db, "Ready", /ready for deletion/);
    release();
    await tenant.ready(db);
    expect([tenant.inventory(db).map(({ id }) => id), await deploymentsOf(tenant)]).toEqual([[recordOf(db).id], []]);
  });

  test("does not switch to a copy that is newer than the spec now asks", async () => {
    const { tenant, db, release } = await midway({ deletionProtection: false });
    const { metadata } = await tenant.edit(db, { engineVersion: "15.7" });
    await tenant.when(db, "to see the edit", ({ status }) => status.observedGeneration >= metadata.generation);
    release();
    await shows(tenant, db, "engineVersionActual", "15.7");
    expect(sent(tenant, "SwitchoverBlueGreenDeployment")).toHaveLength(1);
  });

  test("is refused, and not made in place, for an instance without backups", async () => {
    const { tenant, db } = await start(blueGreen({ backupRetentionPeriod: 0 }));
    const before = tenant.writes.length;
    await tenant.edit(db, { engineVersion: "15.7" });
    await tenant.says(db, "Synced", /blueGreenUpdate cannot.*backupRetentionPeriod/);
    expect(operationsSince(tenant, before)).toEqual([]);
    await tenant.edit(db, { backupRetentionPeriod: 1, applyImmediately: false });
    await expectReplaced(tenant, db);
  });

  test("needs no permission of those who do not use it", async () => {
    const { tenant, db } = await start(instance());
    const denied = { effect: effects.error("AccessDenied", 403), times: Infinity };
    world.aws.inject({ account: tenant.account, operation: "DescribeBlueGreenDeployments", ...denied });
    await edited(tenant, db, { instanceClass: "db.t4g.small" });
    await tenant.remove(db);
    expect(tenant.inventory()).toEqual([]);
  });
});

// Not concurrent, since it stops the provider that the others share.
test("after a crash, a restored instance still gets its password and a switchover is still followed", async () => {
  const { tenant, db } = await start(blueGreen());
  const { account } = tenant;
  await tenant.outside("rds", "CreateDBSnapshot", {
    DBInstanceIdentifier: "orders",
    DBSnapshotIdentifier: "orders-q4",
  });
  world.aws.setTiming({ instanceCreating: Infinity }, account);
  const copy = await tenant.create(tenant.own(exampleOf("rds/Instance/snapshot").subject));
  await tenant.says(copy, "Ready", /creating/);
  expect((await tenant.secret("orders-restored-connection"))?.password).toBeUndefined();
  await tenant.annotate(copy, { [ANNOTATIONS.paused]: "true" });
  await tenant.says(copy, "Synced", /ReconcilePaused/);
  world.aws.setTiming({ instanceCreating: 0 }, account);

  const provider = world.sandbox.provider("rds");
  let killed = false;
  const crash = effects.callback("after", async () => {
    await provider.kill();
    killed = true;
  });
  world.aws.inject({ account, operation: "SwitchoverBlueGreenDeployment", effect: crash });
  await tenant.edit(db, { engineVersion: "15.7" });
  await until("the crash", () => killed);
  await tenant.annotate(copy, { [ANNOTATIONS.paused]: null });
  await provider.restart();

  await tenant.ready(copy);
  const { password } = (await tenant.secret("orders-restored-password"))!;
  expect(world.aws.masterPassword("orders-restored", tenant)).toBe(password);
  expect((await tenant.secret("orders-restored-connection"))?.password).toBe(password);
  expect(sent(tenant, "ModifyDBInstance").filter((input) => input.MasterUserPassword)).toHaveLength(1);
  await tenant.remove(copy);
  await expectReplaced(tenant, db);
});
