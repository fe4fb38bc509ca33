/** Settings that RDS stores in another form, derives from others, or takes only together. */
import { describe, expect, test } from "vitest";
import {
  cluster,
  edited,
  expectQuiet,
  instance,
  KEY,
  member,
  named,
  refused,
  sent,
  shows,
  start,
  useWorld,
} from "./databases/support.ts";

useWorld();

describe.concurrent.each([
  ["ParameterGroup", "postgres16"],
  ["ClusterParameterGroup", "aurora-postgresql16"],
])("a %s", (kind, family) => {
  const parameters = (values: Record<string, string>) => ({
    parameter: Object.entries(values).map(([name, value]) => ({ name, value })),
  });

  test("takes on, off and true for the 1 and 0 that AWS stores", async () => {
    const values = { log_duration: "on", log_lock_waits: "OFF", log_checkpoints: "true" };
    const { tenant, db: group } = await start(named(kind, "logged", { family, ...parameters(values) }));
    const stored = group.status.atProvider.parameter.map(({ name, value }) => `${name}=${value}`);
    expect(stored.sort()).toEqual(["log_checkpoints=1", "log_duration=1", "log_lock_waits=0"]);
    await expectQuiet(tenant, group);
    await edited(tenant, group, parameters({ ...values, log_duration: "off" }));
    expect(sent(tenant, `ModifyDB${kind}`)).toMatchObject([
      { Parameters: [{ ParameterName: "log_duration" }, { ParameterName: "log_lock_waits" }] },
      { Parameters: [{ ParameterName: "log_duration", ParameterValue: "off" }] },
    ]);
  });

  test("tells on from 1 in a parameter that is no boolean", async () => {
    const { tenant, db: group } = await start(
      named(kind, "named", { family, ...parameters({ application_name: "1" }) }),
    );
    const { status } = await edited(tenant, group, parameters({ application_name: "on" }));
    expect(status.atProvider.parameter).toMatchObject([{ value: "on" }]);
  });
});

describe.concurrent("gp3 storage whose spec has no iops", () => {
  test.for([
    ["mysql", 500, 12_000],
    ["oracle-ee", 200, 12_000],
    ["sqlserver-se", 100, 3000],
    ["postgres", 100, undefined],
  ] as const)("grows on %s from %d GiB", async ([engine, size, iops]) => {
    const volume = { storageType: "gp3", allocatedStorage: size };
    const { tenant, db } = await start(instance({ engine, engineVersion: undefined, ...volume }));
    const { status } = await edited(tenant, db, { allocatedStorage: size + 100 });
    expect(status.atProvider.allocatedStorage).toBe(size + 100);
    expect(sent(tenant, "ModifyDBInstance").map(({ Iops }) => Iops)).toEqual([iops]);
  });

  test("keeps the IOPS that it has through a change of throughput", async () => {
    const manifest = instance({ storageType: "gp3", allocatedStorage: 500 });
    manifest.spec.initProvider = { iops: 15_000 };
    const { tenant, db } = await start(manifest);
    const { status } = await edited(tenant, db, { storageThroughput: 600 });
    expect(status.atProvider).toMatchObject({ iops: 15_000, storageThroughput: 600 });
    expect(sent(tenant, "ModifyDBInstance")).toMatchObject([{ AllocatedStorage: 500, Iops: 15_000 }]);
  });
});

describe.concurrent("an Aurora instance without automatic minor upgrades", () => {
  test("is left so by a cluster that says nothing of them", async () => {
    const { tenant, objects } = await start(cluster(), member({ autoMinorVersionUpgrade: false }));
    const { spec } = await shows(tenant, objects[0], "autoMinorVersionUpgrade", false);
    expect(spec.forProvider.autoMinorVersionUpgrade).toBeUndefined();
    await expectQuiet(tenant, objects[0]);
    expect(sent(tenant, "ModifyDBCluster")).toEqual([]);
  });

  test("is named in a warning by a cluster that asks for them", async () => {
    const { tenant, objects, db } = await start(
      cluster({ autoMinorVersionUpgrade: true }),
      member({ autoMinorVersionUpgrade: false }),
    );
    await tenant.says(objects[0], "Warning", /autoMinorVersionUpgrade is true.*false for writer/);
    expect(await tenant.writesOver(objects[0], 2)).toEqual([]);
    expect(sent(tenant, "ModifyDBCluster")).toEqual([]);
    await edited(tenant, db, { autoMinorVersionUpgrade: true });
    await shows(tenant, objects[0], "autoMinorVersionUpgrade", true);
    await expectQuiet(tenant, objects[0]);
  });
});

const INSIGHTS = { performanceInsightsEnabled: true, performanceInsightsKmsKeyId: KEY };

describe.concurrent.each([
  ["Instance", (settings: object) => [instance(settings)]],
  ["Cluster", (settings: object) => [cluster(settings)]],
  ["ClusterInstance", (settings: object) => [cluster(), member(settings)]],
])("any %s", (kind, make) => {
  test("keeps its own Performance Insights key through other changes to the feature", async () => {
    const { tenant, db } = await start(...make(INSIGHTS));
    await edited(tenant, db, { performanceInsightsRetentionPeriod: 465 });
    const advanced = kind === "ClusterInstance" ? {} : { databaseInsightsMode: "advanced" };
    const { atProvider } = (await edited(tenant, db, advanced)).status;
    expect(atProvider).toMatchObject({ performanceInsightsRetentionPeriod: 465, ...advanced });
    expect(atProvider.performanceInsightsKmsKeyId).toContain(KEY);
    const off = {
      performanceInsightsEnabled: false,
      ...(kind !== "ClusterInstance" && { databaseInsightsMode: "standard" }),
    };
    expect((await edited(tenant, db, off)).status.atProvider).toMatchObject(off);
    expect(refused(tenant)).toEqual([]);
  });

  test("is created with the settings of features that are switched off", async () => {
    const insights = { ...INSIGHTS, performanceInsightsEnabled: false, performanceInsightsRetentionPeriod: 31 };
    const monitoring = { monitoringInterval: 0, monitoringRoleArn: "arn:aws:iam::123456789012:role/monitoring" };
    const { tenant, db } = await start(...make({ ...insights, ...monitoring }));
    await expectQuiet(tenant, db);
    expect(refused(tenant)).toEqual([]);
  });
});

test.concurrent.for([
  ["Instance", instance, "backupWindow", "maintenanceWindow"],
  ["Cluster", cluster, "preferredBackupWindow", "preferredMaintenanceWindow"],
] as const)("the windows of any %s are times, however they are spelt", async ([kind, make, backup, maintenance]) => {
  const { tenant, db } = await start(make({ [backup]: "7:00-8:00", [maintenance]: "Mon:1:00-Mon:2:30" }));
  await expectQuiet(tenant, db);
  await edited(tenant, db, { [backup]: "9:30-10:00" });
  expect([...sent(tenant, `CreateDB${kind}`), ...sent(tenant, `ModifyDB${kind}`)]).toMatchObject([
    { PreferredBackupWindow: "07:00-08:00", PreferredMaintenanceWindow: "mon:01:00-mon:02:30" },
    { PreferredBackupWindow: "09:30-10:00" },
  ]);
});

describe.concurrent("an instance in a directory", () => {
  const MANAGED = { domain: "d-1", domainIamRoleName: "joiner" };
  const OWN = {
    domainAuthSecretArn: "arn:aws:secretsmanager:us-east-1:123456789012:secret:joiner",
    domainDnsIps: ["10.0.0.2", "10.0.0.3"],
    domainFqdn: "corp.example.com",
    domainOu: "OU=databases,DC=corp",
  };
  const without = (fields: object) => Object.fromEntries(Object.keys(fields).map((name) => [name, null]));
  const directoryMembers = (input: object) =>
    Object.keys(input)
      .filter((name) => name.includes("Domain"))
      .sort();

  test("moves between directories of either kind, and leaves", async () => {
    const { tenant, db } = await start(instance(MANAGED));
    expect(db.spec.forProvider.domainFqdn).toBeUndefined();
    expect((await edited(tenant, db, { domain: "d-2" })).status.atProvider.domain).toBe("d-2");
    expect((await edited(tenant, db, { ...without(MANAGED), ...OWN })).status.atProvider).toMatchObject(OWN);
    await edited(tenant, db, { domainFqdn: "other.example.com" });
    await edited(tenant, db, { ...without(OWN), ...MANAGED });
    const { status } = await edited(tenant, db, without(MANAGED));
    expect([status.atProvider.domain, status.atProvider.domainFqdn]).toEqual([undefined, undefined]);
    const managed = ["Domain", "DomainIAMRoleName"];
    const own = ["DomainAuthSecretArn", "DomainDnsIps", "DomainFqdn", "DomainOu"];
    expect(sent(tenant, "ModifyDBInstance").map(directoryMembers)).toEqual([
      managed,
      own,
      own,
      managed,
      ["DisableDomain"],
    ]);
  });

  test("keeps a setting that its directory needs, and says so", async () => {
    const { tenant, db } = await start(instance(OWN));
    await edited(tenant, db, { domainOu: null });
    await tenant.says(db, "Warning", /domainOu was not applied: the instance needs it/);
    expect(sent(tenant, "ModifyDBInstance")).toEqual([]);
  });

  test("moves and leaves though its spec holds a copy of the managed directory's name", async () => {
    const { tenant, db } = await start(instance({ ...MANAGED, domainFqdn: "d-1.example.com" }));
    await expectQuiet(tenant, db);
    await edited(tenant, db, { domain: "d-2" });
    await tenant.says(db, "Warning", /domainFqdn has no effect/);
    expect((await edited(tenant, db, { domain: null })).status.atProvider.domain).toBeUndefined();
    await tenant.says(db, "Warning", /domainIamRoleName has no effect/);
    expect(refused(tenant)).toEqual([]);
  });
});
