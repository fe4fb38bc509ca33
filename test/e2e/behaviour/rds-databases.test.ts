/** What instances and clusters do beyond the common lifecycle. */
import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exampleOf } from "../../support/examples.ts";
import { testQuietAcrossRestart } from "../../support/restart.ts";
import { externalNameOf, recordOf, Tenant } from "../../support/tenant.ts";
import { until, World } from "../../support/world.ts";

const PASSWORD = "example-only-password";
const KEY = "1234abcd-12ab-34cd-56ef-1234567890ab";

let world: World;
beforeAll(async () => {
  world = await World.start({ families: ["rds"] });
});
afterAll(() => world.stop());

/** An example's subject with other settings. `name` is its name in AWS too, where the kind takes one from us. */
const variantOf =
  (title: string, defaultName?: string) =>
  (forProvider = {}, name = defaultName) => {
    const manifest = structuredClone(exampleOf(title).subject);
    Object.assign(manifest.spec.forProvider, forProvider);
    if (name) manifest.metadata = { name, annotations: { [ANNOTATIONS.externalName]: name } };
    return manifest;
  };
const instance = variantOf("rds/Instance");
const cluster = variantOf("rds/Cluster", "catalog");
const member = variantOf("rds/ClusterInstance", "writer");
const globalCluster = variantOf("rds/GlobalCluster", "worldwide");

const NO_PASSWORD = { autoGeneratePassword: undefined, masterPasswordSecretRef: undefined };
function secondary(forProvider: object) {
  const inherited = { ...NO_PASSWORD, masterUsername: undefined, databaseName: undefined };
  const manifest = cluster({ ...inherited, region: "us-west-2", ...forProvider }, "west");
  delete manifest.spec.writeConnectionSecretToRef;
  return manifest;
}

async function start(...manifests) {
  const tenant = await Tenant.open(world);
  const objects: any[] = [];
  for (const manifest of manifests) objects.push(...(await tenant.launch(manifest)));
  return { tenant, db: objects.at(-1), objects, aws: world.aws.rds({ account: tenant.account }) };
}

const sent = (tenant: Tenant, operation: string) =>
  tenant.writes.filter((call) => call.operation === operation).map(({ input }) => input);
const operationsSince = (tenant: Tenant, from: number) => tenant.writes.slice(from).map(({ operation }) => operation);
const edited = async (tenant: Tenant, object, edit: object) => tenant.ready(await tenant.edit(object, edit));
const shows = (tenant: Tenant, object, field: string, value: unknown) =>
  tenant.when(object, `to show ${field}`, (now) => now.status.atProvider[field] === value && tenant.isReady(now));

async function expectQuiet(tenant: Tenant, object) {
  expect(await tenant.writesOver(object, 2)).toEqual([]);
  const current = await tenant.get(object);
  expect([conditionOf(current, "Synced")?.status, conditionOf(current, "Warning")]).toEqual(["True", undefined]);
}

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
    await expectQuiet(tenant, db);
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

  test("leaves gp3's baseline to AWS when the volume grows past it", async () => {
    const { tenant, db } = await start(instance({ storageType: "gp3", allocatedStorage: 200 }));
    const { spec, status } = await edited(tenant, db, { allocatedStorage: 2000 });
    expect([spec.forProvider.iops, status.atProvider.iops]).toEqual([undefined, 12_000]);
    await edited(tenant, db, { iops: 3000, storageThroughput: 125 });
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBInstance")).toEqual([
      { DBInstanceIdentifier: "orders", AllocatedStorage: 2000, ApplyImmediately: true },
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
    await tenant.when(db, "to record it", (now) => recordOf(now).applied?.password && tenant.isReady(now));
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

describe.concurrent("a cluster", () => {
  test("is quiet behind AWS's version, and upgrades once to a higher one", async () => {
    const version = (release: string) => `8.0.mysql_aurora.3.${release}`;
    const { tenant, db, aws } = await start(cluster({ engine: "aurora-mysql", engineVersion: version("08.2") }));
    aws.upgradeMinorVersion("catalog", version("09.0"));
    await shows(tenant, db, "engineVersionActual", version("09.0"));
    await expectQuiet(tenant, db);
    await edited(tenant, db, { engineVersion: version("10.0") });
    expect(sent(tenant, "ModifyDBCluster")).toMatchObject([{ EngineVersion: version("10.0") }]);
  });

  test("accepts the zone that AWS adds, and reports one that it cannot have", async () => {
    const availabilityZones = ["us-east-1b", "us-east-1c"];
    const { tenant, db } = await start(cluster({ availabilityZones }));
    expect(db.status.atProvider.availabilityZones).toHaveLength(3);
    expect(db.spec.forProvider.availabilityZones).toEqual(availabilityZones);
    await expectQuiet(tenant, db);
    await tenant.edit(db, { availabilityZones: ["us-east-1f"] });
    await tenant.says(db, "Synced", /availabilityZones cannot be changed.*us-east-1f.*us-east-1a/);
    expect(sent(tenant, "ModifyDBCluster")).toEqual([]);
  });

  test("is upgraded without disturbing its instance, and outlasts it in a delete", async () => {
    const { tenant, objects } = await start(cluster({ engineVersion: "15.4" }), member());
    const [db, writer] = objects;
    expect(writer.status.atProvider.writer).toBe(true);
    for (const field of ["engineVersion", "preferredBackupWindow"]) {
      expect(writer.spec.forProvider).not.toHaveProperty(field);
    }
    await edited(tenant, writer, { engineVersion: "15.4" });
    await edited(tenant, db, { engineVersion: "15.5" });
    await shows(tenant, writer, "engineVersionActual", "15.5");
    await expectQuiet(tenant, writer);
    await tenant.edit(writer, { engineVersion: "15.6" });
    await tenant.says(writer, "Warning", /engineVersion was not applied.*cluster/);
    expect(sent(tenant, "ModifyDBInstance")).toEqual([]);

    await tenant.delete(db);
    await tenant.says(db, "Ready", /its instances to be deleted: writer/);
    await tenant.remove(writer);
    await tenant.gone(db);
  });

  test("is quiet with the values that upstream copies into a spec", async () => {
    const { tenant, db } = await start(cluster());
    const copied = { allocatedStorage: 1, storageType: "aurora" };
    await edited(tenant, db, { ...copied, dbClusterParameterGroupName: "default.aurora-postgresql15" });
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBCluster")).toEqual([]);
  });

  test("warns of a listed member that has left, and stays synced and quiet", async () => {
    const { tenant, db } = await start(cluster());
    await edited(tenant, db, { clusterMembers: ["long-gone"] });
    await tenant.says(db, "Warning", /clusterMembers was not applied/);
    expect(await tenant.writesOver(db, 2)).toEqual([]);
  });

  test("switches the Data API with the calls that a provisioned cluster needs", async () => {
    const { tenant, db } = await start(cluster());
    const before = tenant.writes.length;
    expect((await edited(tenant, db, { enableHttpEndpoint: true })).status.atProvider.enableHttpEndpoint).toBe(true);
    await edited(tenant, db, { enableHttpEndpoint: null });
    expect(operationsSince(tenant, before)).toEqual(["EnableHttpEndpoint", "DisableHttpEndpoint"]);
  });

  test("restored from a snapshot gets the password and settings that the restore lacks", async () => {
    const { tenant } = await start(cluster());
    const snapshot = { DBClusterIdentifier: "catalog", DBClusterSnapshotIdentifier: "nightly" };
    await tenant.outside("rds", "CreateDBClusterSnapshot", snapshot);
    await tenant.setSecret("new", { password: PASSWORD });
    const settings = { snapshotIdentifier: "nightly", preferredMaintenanceWindow: "sun:01:00-sun:02:00" };
    const manifest = cluster({ ...settings, masterPasswordSecretRef: { name: "new", key: "password" } }, "copy");
    manifest.spec.writeConnectionSecretToRef.name = "copy";
    const [copy] = await tenant.launch(manifest);
    expect(copy.status.atProvider).toMatchObject(settings);
    expect(world.aws.masterPassword("copy", tenant)).toBe(PASSWORD);
    expect(await tenant.secret("copy")).toEqual({
      ...{ endpoint: expect.stringMatching(/^copy\./), reader_endpoint: expect.stringMatching(/^copy\.cluster-ro/) },
      ...{ port: "5432", master_username: "owner", "attribute.master_password": PASSWORD },
    });
    await edited(tenant, copy, { snapshotIdentifier: null });
    expect(sent(tenant, "ModifyDBCluster")).toHaveLength(1);
  });

  test("is promoted when its source is removed, and only then modified", async () => {
    const { tenant, db } = await start(cluster());
    const [west] = await tenant.launch(secondary({ replicationSourceIdentifier: db.status.atProvider.arn }));
    const before = tenant.writes.length;
    const { status } = await edited(tenant, west, { replicationSourceIdentifier: null, backupRetentionPeriod: 3 });
    expect(operationsSince(tenant, before)).toEqual(["PromoteReadReplicaDBCluster", "ModifyDBCluster"]);
    expect(status.atProvider.replicationSourceIdentifier).toBeUndefined();
  });

  test("that is a replica gives up its last instance only to forceDestroy", async () => {
    const { tenant, db } = await start(cluster());
    const [, reader] = await tenant.launch(
      secondary({ replicationSourceIdentifier: db.status.atProvider.arn, sourceRegion: "us-east-1" }),
      member({ region: "us-west-2", clusterIdentifierRef: { name: "west" } }),
    );
    await tenant.delete(reader);
    await tenant.says(reader, "Synced", /last instance of replica cluster west.*forceDestroy/);
    await tenant.edit(reader, { forceDestroy: true });
    await tenant.gone(reader);
    expect(sent(tenant, "PromoteReadReplicaDBCluster")).toHaveLength(1);
  });
});

describe.concurrent("a global cluster", () => {
  const joining = { globalClusterIdentifier: "worldwide", engineVersion: "16.4" };
  const startAll = () => start(globalCluster({ engineVersion: "16.4" }), cluster(joining), secondary(joining));
  const regionsOf = (tenant: Tenant, operation: string) => tenant.accepted(operation).map(({ region }) => region);

  test("loses a member whose spec drops it or whose object is deleted, and takes none back", async () => {
    const { tenant, objects } = await startAll();
    const [global, east, west] = objects;
    const { status } = await edited(tenant, west, { globalClusterIdentifier: null });
    expect(status.atProvider.globalClusterIdentifier).toBeUndefined();
    await tenant.edit(west, joining);
    await tenant.says(west, "Synced", /globalClusterIdentifier cannot be changed/);
    await tenant.delete(global);
    await tenant.says(global, "Ready", /cluster:catalog to leave/);
    await tenant.remove(east);
    await tenant.gone(global);
    expect(tenant.inventory().map(({ id }) => id)).toEqual(["west"]);
  });

  test("makes a minor upgrade member by member and a major one whole, and detaches its writer last", async () => {
    const { tenant, objects } = await startAll();
    const [global, , west] = objects;
    await edited(tenant, global, { engineVersion: "16.6" });
    expect(regionsOf(tenant, "ModifyDBCluster")).toEqual(["us-west-2", "us-east-1"]);
    await edited(tenant, global, { engineVersion: "17.5", forceDestroy: true });
    await shows(tenant, west, "engineVersionActual", "17.5");
    expect(sent(tenant, "ModifyGlobalCluster")).toHaveLength(1);
    await tenant.remove(global);
    expect(regionsOf(tenant, "RemoveFromGlobalCluster")).toEqual(["us-west-2", "us-east-1"]);
    expect(tenant.inventory(west)).toHaveLength(2);
  });
});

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

testQuietAcrossRestart(() => world, "rds");
