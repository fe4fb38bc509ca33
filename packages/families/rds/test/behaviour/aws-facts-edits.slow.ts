/** Values that RDS will not take, or not as they are: the rest lands, and the user is told. */
import { effects } from "@hawser/sandbox";
import { type Tenant } from "@hawser/testkit";
import { hawser } from "@hawser/testkit/operator";
import { describe, expect, test } from "vitest";
import {
  cluster,
  copy,
  edited,
  eventsFor,
  expectQuiet,
  instance,
  KEY,
  named,
  refused,
  sent,
  shows,
  snapshot,
  start,
  told,
  useWorld,
  world,
} from "./databases/support.ts";

useWorld();

/** Has AWS refuse every such call that mentions `text`. */
function refuse({ account }: Tenant, operation: string, text: string): void {
  const effect = effects.error("InvalidParameterValue", 400);
  world.aws.inject({
    account,
    operation,
    times: Infinity,
    match: ({ input }) => JSON.stringify(input).includes(text),
    effect,
  });
}

describe.concurrent("a spec that spells off as 0", () => {
  const ZEROS = { port: 0, performanceInsightsRetentionPeriod: 0, monitoringInterval: 0, vpcSecurityGroupIds: [] };

  test.for([
    ["Instance", instance({ ...ZEROS, maxAllocatedStorage: 0, iops: 0, performanceInsightsEnabled: true }), 3306],
    ["Cluster", cluster({ ...ZEROS, backtrackWindow: 0, backupRetentionPeriod: 0, allocatedStorage: 0 }), 5432],
  ] as const)("makes a quiet %s", async ([kind, manifest, port]) => {
    const { tenant, db } = await start(manifest);
    expect(Object.entries(sent(tenant, `CreateDB${kind}`)[0]!).filter(([, value]) => value === 0)).toEqual([]);
    expect(db.status.atProvider.port).toBe(port);
    await expectQuiet(tenant, db);
    expect(sent(tenant, `ModifyDB${kind}`)).toEqual([]);
  });

  test("makes a quiet Proxy", async () => {
    const { tenant, db } = await start(named("Proxy", "pool", { idleClientTimeout: 0, vpcSecurityGroupIds: [] }));
    expect(db.status.atProvider.idleClientTimeout).toBe(1800);
    await expectQuiet(tenant, db);
  });

  test("still switches autoscaling off", async () => {
    const { tenant, db } = await start(instance({ maxAllocatedStorage: 100 }));
    expect(
      (await edited(tenant, db, { maxAllocatedStorage: 0 })).status.atProvider.maxAllocatedStorage,
    ).toBeUndefined();
  });
});

describe.concurrent("an instance", () => {
  test("whose growth AWS rounded up says so, and takes further edits", async () => {
    const { tenant, db } = await start(instance({ allocatedStorage: 100, storageType: "gp2" }));
    await edited(tenant, db, { allocatedStorage: 105 });
    await tenant.says(db, "Warning", /allocatedStorage is 105, and AWS has 110/);
    const { status } = await edited(tenant, db, { storageType: "gp3" });
    expect(status.atProvider).toMatchObject({ allocatedStorage: 110, storageType: "gp3" });
    await edited(tenant, db, { allocatedStorage: 110 });
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBInstance").map((input) => input.AllocatedStorage)).toEqual([105, 110]);
  });

  test("asks once for deferred growth that AWS rounds up, and can call it off", async () => {
    const { tenant, db } = await start(instance({ allocatedStorage: 100, applyImmediately: false }));
    await edited(tenant, db, { allocatedStorage: 105 });
    await tenant.says(db, "PendingChanges", /allocatedStorage: 110/);
    await edited(tenant, db, { allocatedStorage: 100 });
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBInstance").map((input) => input.AllocatedStorage)).toEqual([105, 100]);
  });

  test("follows AWS Backup in a retention that it only copied, and is resized", async () => {
    const restore = { sourceDbInstanceIdentifier: "orders", useLatestRestorableTime: true };
    const { tenant, db, aws } = await start(
      instance(),
      copy({ restoreToPointInTime: restore, applyImmediately: true }),
    );
    expect(db.spec.forProvider.backupRetentionPeriod).toBe(7);
    aws.takeOverBackups("copy", 35);
    await tenant.edit(db, { instanceClass: "db.t4g.small" });
    await shows(tenant, db, "instanceClass", "db.t4g.small");
    await tenant.when(
      db,
      "to follow",
      (now) => now.spec.forProvider.backupRetentionPeriod === 35 && tenant.isReady(now),
    );
    await expectQuiet(tenant, db);
  });

  test("names a retention of its own that AWS Backup refuses, and is resized", async () => {
    const { tenant, db, aws } = await start(instance());
    aws.takeOverBackups("orders", 35);
    await tenant.edit(db, { instanceClass: "db.t4g.small" });
    await tenant.when(db, "to be resized", ({ status }) => status.atProvider.instanceClass === "db.t4g.small");
    await tenant.says(db, "Synced", /\(not applied: backupRetentionPeriod\)/);
    expect((await tenant.get(db)).spec.forProvider.backupRetentionPeriod).toBe(7);
  });

  test("is not made public without the security groups of the same edit", async () => {
    const { tenant, db } = await start(instance());
    refuse(tenant, "ModifyDBInstance", "sg-missing");
    await tenant.edit(db, { publiclyAccessible: true, vpcSecurityGroupIds: ["sg-missing"], copyTagsToSnapshot: true });
    await tenant.says(db, "Synced", /\(not applied: publiclyAccessible, vpcSecurityGroupIds\)/);
    expect((await tenant.get(db)).status.atProvider).toMatchObject({
      publiclyAccessible: false,
      copyTagsToSnapshot: true,
    });
  });

  test("finishes one blue/green deployment beside a change that AWS refuses", async () => {
    const { tenant, db } = await start(instance({ blueGreenUpdate: { enabled: true } }));
    refuse(tenant, "ModifyDBInstance", "CopyTagsToSnapshot");
    await tenant.edit(db, { instanceClass: "db.t4g.small", copyTagsToSnapshot: true });
    await tenant.when(db, "to be resized", ({ status }) => status.atProvider.instanceClass === "db.t4g.small");
    await tenant.says(db, "Synced", /\(not applied: copyTagsToSnapshot\)/);
    expect(sent(tenant, "CreateBlueGreenDeployment")).toHaveLength(1);
  });

  test("sends once an edit of a key to an alias, which it cannot compare", async () => {
    const { tenant, db } = await start(
      instance({ performanceInsightsEnabled: true, performanceInsightsKmsKeyId: KEY }),
    );
    await edited(tenant, db, { performanceInsightsKmsKeyId: "alias/insights" });
    await expectQuiet(tenant, db);
    expect(sent(tenant, "ModifyDBInstance")).toMatchObject([{ PerformanceInsightsKMSKeyId: "alias/insights" }]);
  });

  test("reports a lowered version, and says nothing of a respelt value", async () => {
    const { tenant, db } = await start(instance({ engineVersion: "8.0.42", backupWindow: "07:00-08:00" }));
    await edited(tenant, db, { engineVersion: "8.0", backupWindow: "7:00-8:00" });
    await expectQuiet(tenant, db);
    await edited(tenant, db, { engineVersion: "8.0.35" });
    await tenant.says(db, "Warning", /engineVersion is now "8.0.35".*not sent/);
    expect(sent(tenant, "ModifyDBInstance")).toEqual([]);
  });

  test("says, in a plan and in an event, that a removed value stays", async () => {
    const group = named("ParameterGroup", "tuned", { family: "mysql8.0" });
    const { tenant, db } = await start(group, instance({ multiAz: true, parameterGroupName: "tuned" }));
    const removed = { multiAz: null, backupRetentionPeriod: null, parameterGroupName: null };
    const forProvider = { ...db.spec.forProvider, ...removed };
    const input = [
      {
        apiVersion: db.apiVersion,
        kind: db.kind,
        metadata: { name: db.metadata.name },
        spec: { ...db.spec, forProvider },
      },
    ];
    const { stdout } = await hawser(tenant, ["plan", "--cluster", "-"], { input });
    await edited(tenant, db, removed);
    const events = (await told(tenant, db, "EditHadNoEffect")).join();
    for (const [field, value] of Object.entries({
      multiAz: true,
      backupRetentionPeriod: 7,
      parameterGroupName: "tuned",
    })) {
      const remark = `${field} was removed from the spec, and stays ${JSON.stringify(value)}`;
      expect([stdout, events]).toEqual([expect.stringContaining(remark), expect.stringContaining(remark)]);
    }
    expect(sent(tenant, "ModifyDBInstance")).toEqual([]);
  });

  test("with no retention is said to have no backups, before and at its create", async () => {
    const { tenant, db: replica } = await start(instance(), copy({ replicateSourceDbRef: { name: "orders" } }));
    const bare = copy({
      identifier: "bare",
      engine: "mysql",
      allocatedStorage: 20,
      username: "admin",
      manageMasterUserPassword: true,
    });
    bare.metadata.name = "bare";
    for (const command of ["validate", "plan"]) {
      const { stdout, stderr } = await hawser(tenant, [command, "-"], { input: [tenant.own(bare)] });
      expect(stdout + stderr).toContain("the database has no backups");
    }
    const [db] = await tenant.launch(bare);
    expect(db.status.atProvider.backupRetentionPeriod).toBe(0);
    expect(await told(tenant, db, "CreatedWithRisk")).toEqual([expect.stringContaining("the database has no backups")]);
    expect([await eventsFor(tenant, replica, "CreatedWithRisk"), refused(tenant)]).toEqual([[], []]);
  });
});

describe.concurrent("one refused item holds back no other", () => {
  const statusOf = (tenant: Tenant, object, holds: (atProvider) => unknown) =>
    tenant.when(object, "to have the rest", ({ status }) => holds(status.atProvider));

  test("among parameters, unless they depend on each other", async () => {
    const { tenant, db: group } = await start(
      named("ParameterGroup", "tuned", { parameter: [{ name: "old", value: "1" }] }),
    );
    refuse(tenant, "ModifyDBParameterGroup", "nonsense");
    const values = { character_set_server: "utf8mb4", collation_server: "nonsense", wait_timeout: "60" };
    await tenant.edit(group, { parameter: Object.entries(values).map(([name, value]) => ({ name, value })) });
    await tenant.says(group, "Synced", /parameter character_set_server and collation_server: /);
    await statusOf(tenant, group, ({ parameter }) => parameter.flatMap(({ value }) => value ?? []).join() === "60");
  });

  test("among options", async () => {
    const { tenant, db: group } = await start(named("OptionGroup", "extras", { option: undefined }));
    refuse(tenant, "ModifyOptionGroup", "NONSENSE");
    await tenant.edit(group, { option: [{ optionName: "NONSENSE" }, { optionName: "MARIADB_AUDIT_PLUGIN" }] });
    await tenant.says(group, "Synced", /option NONSENSE: /);
    await statusOf(tenant, group, ({ option }) => option?.[0]?.optionName === "MARIADB_AUDIT_PLUGIN");
  });

  test("among the accounts that may restore a snapshot", async () => {
    const { tenant, db: shared } = await start(instance(), snapshot({ sharedAccounts: ["111111111111"] }));
    refuse(tenant, "ModifyDBSnapshotAttribute", "nonsense");
    await tenant.edit(shared, { sharedAccounts: ["nonsense", "222222222222"] });
    await tenant.says(shared, "Synced", /account nonsense: /);
    await statusOf(tenant, shared, ({ sharedAccounts }) => sharedAccounts.join() === "222222222222");
  });

  test("among a subscription's sources, whose last stays so that it does not report on all", async () => {
    const groups = ["one", "two"].map((name) => named("ParameterGroup", name));
    const sources = { sourceType: "db-parameter-group", sourceIds: ["one", "two"], eventCategories: undefined };
    const { tenant, db: subscription } = await start(...groups, named("EventSubscription", "alerts", sources));
    await tenant.edit(subscription, { sourceIds: ["missing"] });
    await tenant.says(subscription, "Synced", /source missing: /);
    await statusOf(tenant, subscription, ({ sourceIds }) => sourceIds.length === 1);
    expect(tenant.accepted("RemoveSourceIdentifierFromSubscription")).toHaveLength(1);
  });
});
