/** What instances do, and what they have in common with clusters. */
import { ANNOTATIONS } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { externalNameOf, recordOf, Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import {
  cluster,
  edited,
  expectQuiet,
  globalCluster,
  instance,
  KEY,
  operationsSince,
  PASSWORD,
  sent,
  shows,
  start,
  world,
} from "./support.ts";

describe.concurrent("an instance", () => {
  test("is not fought over when its identifier keeps being put back as the external name", async () => {
    const { tenant, db } = await start(instance());
    const before = tenant.writes.length;
    for (let round = 0; round < 2; round++) {
      await tenant.annotate(db, { [ANNOTATIONS.externalName]: "orders" });
      await tenant.when(db, "to know the name", (now) => recordOf(now).alias === "orders");
      await expectQuiet(tenant, db);
    }
    const after = await tenant.get(db);
    expect([externalNameOf(after), recordOf(after).id]).toEqual(["orders", recordOf(db).id]);
    expect(operationsSince(tenant, before)).toEqual([]);
  });

  test("keeps a version prefix in its spec while AWS moves on, and matches whole segments", async () => {
    const { tenant, db, aws } = await start(instance({ engine: "postgres", engineVersion: "12" }));
    aws.upgradeMinorVersion("orders", "12.10");
    expect((await shows(tenant, db, "engineVersionActual", "12.10")).spec.forProvider.engineVersion).toBe("12");
    await edited(tenant, db, { engineVersion: "12.9" });
    await tenant.says(db, "Warning", /engineVersion is now "12.9".*not sent/);
    expect(await tenant.writesOver(db, 2)).toEqual([]);
    await edited(tenant, db, { engineVersion: "12.100" });
    expect(sent(tenant, "ModifyDBInstance")).toMatchObject([{ EngineVersion: "12.100" }]);
  });

  test("asks once for a change that AWS defers, and shows it as pending", async () => {
    const { tenant, db } = await start(instance({ applyImmediately: false }));
    const group = { EngineName: "mysql", MajorEngineVersion: "8.0", OptionGroupDescription: "audit" };
    await tenant.outside("rds", "CreateOptionGroup", { ...group, OptionGroupName: "audit" });
    const { status } = await edited(tenant, db, { optionGroupName: "audit", instanceClass: "db.t4g.small" });
    expect(status.atProvider).toMatchObject({ optionGroupName: "audit", instanceClass: "db.t4g.micro" });
    await tenant.says(db, "PendingChanges", /instanceClass.*db\.t4g\.small/);
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBInstance")).toHaveLength(1);
  });

  test("never asks to shrink storage that grew by itself", async () => {
    const { tenant, db, aws } = await start(instance({ allocatedStorage: 100, maxAllocatedStorage: 500 }));
    aws.autoscaleStorage("orders", 150);
    await shows(tenant, db, "allocatedStorage", 150);
    await expectQuiet(tenant, db);
    await edited(tenant, db, { backupRetentionPeriod: 9 });
    await edited(tenant, db, { allocatedStorage: 200 });
    expect(sent(tenant, "ModifyDBInstance").map((input) => input.AllocatedStorage)).toEqual([undefined, 200]);
  });

  test("takes gp3's higher baseline when the volume grows past it", async () => {
    const { tenant, db } = await start(instance({ storageType: "gp3", allocatedStorage: 200 }));
    const { spec, status } = await edited(tenant, db, { allocatedStorage: 2000 });
    expect([spec.forProvider.iops, status.atProvider.iops]).toEqual([undefined, 12_000]);
    await edited(tenant, db, { iops: 3000, storageThroughput: 125 });
    await tenant.says(db, "Warning", /iops is now 3000.*not sent/);
    expect(await tenant.writesOver(db, 2)).toEqual([]);
    expect(sent(tenant, "ModifyDBInstance")).toEqual([
      { DBInstanceIdentifier: "orders", AllocatedStorage: 2000, Iops: 12_000, ApplyImmediately: true },
    ]);
  });

  test("is quiet after a failover, even with the old zone in its spec", async () => {
    const { tenant, db, aws } = await start(instance({ multiAz: true }));
    const { availabilityZone } = db.status.atProvider;
    expect(db.spec.forProvider.availabilityZone).toBeUndefined();
    await edited(tenant, db, { availabilityZone });
    aws.failOver("orders");
    await tenant.when(db, "to move", ({ status }) => status.atProvider.availabilityZone !== availabilityZone);
    await expectQuiet(tenant, db);
  });

  test("has its password reset only when the Secret changes, with no connection secret to compare", async () => {
    const manifest = instance();
    delete manifest.spec.writeConnectionSecretToRef;
    const { tenant, db } = await start(manifest);
    await expectQuiet(tenant, db);
    await tenant.setSecret("orders-password", { password: PASSWORD });
    await until("the reset", () => world.aws.masterPassword("orders", tenant) === PASSWORD);
    // The update can end one pass before the record stops deferring the password.
    const isRecorded = (now) => recordOf(now).applied?.password && !recordOf(now).deferred;
    await tenant.when(db, "to record it", (now) => isRecorded(now) && tenant.isReady(now));
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBInstance")).toHaveLength(1);
  });
});

describe.concurrent.each([
  { kind: "Instance", make: instance, user: "username", secretRef: "passwordSecretRef", name: "orders" },
  { kind: "Cluster", make: cluster, user: "masterUsername", secretRef: "masterPasswordSecretRef", name: "catalog" },
])("any $kind", ({ kind, make, user, secretRef, name }) => {
  test("names the missing Secret reference, then keeps one password through a retried create", async () => {
    const tenant = await Tenant.open(world);
    const db = await tenant.create(tenant.own(make({ [secretRef]: undefined })));
    await tenant.says(db, "Synced", new RegExp(`autoGeneratePassword needs spec.forProvider.${secretRef}`));
    expect(tenant.writes).toEqual([]);
    world.aws.inject({ account: tenant.account, operation: `CreateDB${kind}`, effect: effects.throttling() });
    await edited(tenant, db, { [secretRef]: { name: "generated", key: "password" } });
    const { password } = (await tenant.secret("generated"))!;
    expect(sent(tenant, `CreateDB${kind}`).map((input) => input.MasterUserPassword)).toEqual([password, password]);
    expect(world.aws.masterPassword(name, tenant)).toBe(password);
  });

  test("takes a key id for its ARN in every KMS field", async () => {
    const keys = { kmsKeyId: KEY, masterUserSecretKmsKeyId: KEY, performanceInsightsKmsKeyId: KEY };
    const features = { storageEncrypted: true, manageMasterUserPassword: true, performanceInsightsEnabled: true };
    const { tenant, db } = await start(make({ ...keys, ...features, [secretRef]: undefined }));
    for (const field of Object.keys(keys)) expect(db.status.atProvider[field]).toMatch(/^arn:aws:kms:/);
    await expectQuiet(tenant, db);
    expect(sent(tenant, `ModifyDB${kind}`)).toEqual([]);
  });

  test("reports an edit to a create-only field with both values, and destroys nothing", async () => {
    const { tenant, db } = await start(make({ [user]: "first" }));
    const before = tenant.writes.length;
    await tenant.edit(db, { [user]: "second" });
    await tenant.says(db, "Synced", new RegExp(`${user} cannot be changed.*"second".*"first"`));
    await edited(tenant, db, { [user]: "first" });
    expect(operationsSince(tenant, before)).toEqual([]);
  });

  test("keeps its data until the spec says what to do about a final snapshot", async () => {
    const { tenant, db } = await start(make({ skipFinalSnapshot: undefined }));
    await tenant.delete(db);
    await tenant.says(db, "Synced", /set finalSnapshotIdentifier, or skipFinalSnapshot/);
    expect(sent(tenant, `DeleteDB${kind}`)).toEqual([]);
    await tenant.edit(db, { finalSnapshotIdentifier: "last" });
    await tenant.gone(db);
    expect(tenant.inventory().map(({ id }) => id)).toEqual(["last"]);
  });

  test("is deleted without its password, and without a snapshot that the spec both names and skips", async () => {
    const { tenant, db } = await start(make({ finalSnapshotIdentifier: "unwanted" }));
    await tenant.annotate(db, { [ANNOTATIONS.paused]: "true" });
    await tenant.says(db, "Synced", /ReconcilePaused/);
    await tenant.delete({
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: `${name}-password`, namespace: tenant.name },
    });
    await tenant.delete(db);
    await tenant.annotate(db, { [ANNOTATIONS.paused]: null });
    await tenant.gone(db);
    expect([tenant.inventory(), await tenant.secret(`${name}-password`)]).toEqual([[], undefined]);
  });
});

test.concurrent.for([
  ["an Instance", instance],
  ["a Cluster", cluster],
  ["a GlobalCluster", globalCluster],
] as const)("only an explicit false lifts the deletion protection of %s", async ([, make]) => {
  const manifest = make({ deletionProtection: true });
  manifest.spec.managementPolicies = ["Observe", "Create", "Update", "Delete"];
  const { tenant, db } = await start(manifest);
  const before = tenant.writes.length;
  expect((await edited(tenant, db, { deletionProtection: null })).status.atProvider.deletionProtection).toBe(true);
  await tenant.patch(db, { spec: { initProvider: { deletionProtection: false } } });
  await tenant.delete(db);
  await tenant.says(db, "Synced", /set deletionProtection to false/);
  expect(operationsSince(tenant, before)).toEqual([]);
  await tenant.edit(db, { deletionProtection: false });
  await tenant.gone(db);
  expect(tenant.inventory()).toEqual([]);
});
