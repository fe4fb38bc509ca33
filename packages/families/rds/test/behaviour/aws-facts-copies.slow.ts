/** Replicas, restores and copies: what their create calls take, and what has to follow. */
import { conditionOf } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import {
  cluster,
  copy,
  expectQuiet,
  globalCluster,
  instance,
  KEY,
  named,
  operationsSince,
  refused,
  secondary,
  sent,
  snapshot,
  start,
  useWorld,
} from "./databases/support.ts";

useWorld();

const REPLICA = { replicateSourceDbRef: { name: "orders" } };

const POINT_IN_TIME = { restoreToPointInTime: { sourceDbInstanceIdentifier: "orders", useLatestRestorableTime: true } };
const FROM_SNAPSHOT = { snapshotIdentifier: "nightly" };
const pick = (input: object | undefined, pattern: RegExp): string[] =>
  Object.keys(input!).filter((member) => pattern.test(member));

describe.concurrent("a replica", () => {
  test.for([
    ["postgres", "16", "postgres16", "postgres"],
    ["mysql", "8.0", "mysql8.0", "mysql"],
    ["mariadb", "11.4", "mariadb11.4", undefined],
  ])("of %s gets its parameter group afterwards, and one reboot", async ([engine, engineVersion, family, stated]) => {
    const group = named("ParameterGroup", "tuned", { family, parameter: undefined });
    const { tenant } = await start(instance({ engine, engineVersion }), group);
    const before = tenant.writes.length;
    const [db] = await tenant.launch(copy({ ...REPLICA, engine: stated, parameterGroupName: "tuned" }));
    expect([db.status.atProvider.parameterGroupName, conditionOf(db, "PendingChanges")]).toEqual(["tuned", undefined]);
    await expectQuiet(tenant, db);
    expect(operationsSince(tenant, before).filter((operation) => !operation.includes("Tags"))).toEqual([
      "CreateDBInstanceReadReplica",
      "ModifyDBInstance",
      "RebootDBInstance",
    ]);
  });

  test.for(["mysql", undefined])("of MySQL in another region starts on its group, with engine %s", async (engine) => {
    const region = "us-west-2";
    const { tenant, objects } = await start(
      instance(),
      named("ParameterGroup", "tuned", { region, family: "mysql8.0" }),
    );
    const replicateSourceDb = objects[0].status.atProvider.arn;
    await tenant.launch(copy({ region, replicateSourceDb, engine, parameterGroupName: "tuned" }));
    expect(sent(tenant, "CreateDBInstanceReadReplica")).toMatchObject([{ DBParameterGroupName: "tuned" }]);
    expect([...sent(tenant, "ModifyDBInstance"), ...sent(tenant, "RebootDBInstance")]).toEqual([]);
  });

  test("gets its Database Insights mode afterwards", async () => {
    const insights = { performanceInsightsEnabled: true, performanceInsightsRetentionPeriod: 465 };
    const { tenant, db } = await start(instance(), copy({ ...REPLICA, ...insights, databaseInsightsMode: "advanced" }));
    expect(pick(sent(tenant, "CreateDBInstanceReadReplica")[0], /DatabaseInsights/)).toEqual([]);
    expect(db.status.atProvider.databaseInsightsMode).toBe("advanced");
  });

  test("with a subnet group names its source by ARN", async () => {
    const subnets = named("SubnetGroup", "private");
    const { tenant, objects, db } = await start(
      instance(),
      subnets,
      copy({ ...REPLICA, dbSubnetGroupName: "private" }),
    );
    expect(sent(tenant, "CreateDBInstanceReadReplica")).toMatchObject([
      { SourceDBInstanceIdentifier: objects[0].status.atProvider.arn, DBSubnetGroupName: "private" },
    ]);
    await expectQuiet(tenant, db);
  });

  test("in China's other region is asked for with a URL in that partition", async () => {
    const { tenant, db: source } = await start(instance({ region: "cn-north-1", storageEncrypted: true }));
    const { arn } = source.status.atProvider;
    await tenant.launch(copy({ region: "cn-northwest-1", replicateSourceDb: arn, kmsKeyId: KEY }));
    const url = new URL(String(sent(tenant, "CreateDBInstanceReadReplica")[0]!.PreSignedUrl));
    expect(url.origin).toBe("https://rds.cn-north-1.amazonaws.com.cn");
    expect(Object.fromEntries(url.searchParams)).toMatchObject({
      Action: "CreateDBInstanceReadReplica",
      DestinationRegion: "cn-northwest-1",
      KmsKeyId: KEY,
      SourceDBInstanceIdentifier: arn,
      "X-Amz-Credential": expect.stringMatching(/\/cn-north-1\/rds\/aws4_request$/),
    });
    expect(refused(tenant)).toEqual([]);
  });
});

describe.concurrent.each([
  ["CreateDBInstanceReadReplica", REPLICA],
  ["RestoreDBInstanceFromDBSnapshot", FROM_SNAPSHOT],
  ["RestoreDBInstanceToPointInTime", POINT_IN_TIME],
])("a copy made by %s", (operation, source) => {
  test.for(["sqlserver-se", undefined])("of SQL Server gets its storage afterwards, with engine %s", async (engine) => {
    const { tenant } = await start(instance({ engine: "sqlserver-se", engineVersion: undefined }), snapshot());
    const storage = { allocatedStorage: 100, storageType: "gp3", iops: 4000, storageThroughput: 200 };
    const [db] = await tenant.launch(copy({ ...source, ...storage, engine }));
    expect(db.status.atProvider).toMatchObject(storage);
    expect(pick(sent(tenant, operation)[0], /Storage|Iops/)).toEqual([]);
    expect(refused(tenant)).toEqual([]);
  });
});

test.concurrent.for([
  ["replica", REPLICA],
  ["point-in-time restore", POINT_IN_TIME],
] as const)("a %s is made of a source that has outgrown the size in its spec", async ([, source]) => {
  const storage = { allocatedStorage: 20, maxAllocatedStorage: 100 };
  const { tenant, aws } = await start(instance(storage));
  aws.autoscaleStorage("orders", 50);
  const [db] = await tenant.launch(copy({ ...source, ...storage, engine: "mysql" }));
  expect(db.status.atProvider.allocatedStorage).toBe(50);
  await expectQuiet(tenant, db);
});

test.concurrent.for([
  ["RestoreDBInstanceFromDBSnapshot", FROM_SNAPSHOT],
  ["RestoreDBInstanceToPointInTime", POINT_IN_TIME],
] as const)("after %s, and not in it, AWS is asked to manage a MySQL password", async ([operation, source]) => {
  const { tenant } = await start(instance(), snapshot());
  const managed = { manageMasterUserPassword: true, masterUserSecretKmsKeyId: KEY };
  const [db] = await tenant.launch(copy({ ...source, ...managed, engine: "mysql" }));
  expect(pick(sent(tenant, operation)[0], /MasterUser/)).toEqual([]);
  expect(db.status.atProvider.masterUserSecret[0].kmsKeyId).toContain(KEY);
});

test.concurrent("SQL Server is mirrored only once its restore has backups", async () => {
  const engine = "sqlserver-se";
  const { tenant } = await start(instance({ engine, engineVersion: undefined, backupRetentionPeriod: 0 }), snapshot());
  const [db] = await tenant.launch(copy({ ...FROM_SNAPSHOT, engine, multiAz: true, backupRetentionPeriod: 1 }));
  expect(pick(sent(tenant, "RestoreDBInstanceFromDBSnapshot")[0], /MultiAZ/)).toEqual([]);
  expect(db.status.atProvider.multiAz).toBe(true);
});

describe.concurrent("a cluster", () => {
  const INSIGHTS = { performanceInsightsEnabled: true, performanceInsightsRetentionPeriod: 31 };
  const MONITORING = { monitoringInterval: 10, monitoringRoleArn: "arn:aws:iam::123456789012:role/monitoring" };

  test.for([
    ["RestoreDBClusterFromSnapshot", { snapshotIdentifier: "catalog-autumn" }],
    [
      "RestoreDBClusterToPointInTime",
      { restoreToPointInTime: { sourceClusterIdentifier: "catalog", useLatestRestorableTime: true } },
    ],
  ] as const)("made by %s is monitored afterwards", async ([operation, source]) => {
    const { tenant } = await start(cluster());
    const snapshot = { DBClusterIdentifier: "catalog", DBClusterSnapshotIdentifier: "catalog-autumn" };
    await tenant.outside("rds", "CreateDBClusterSnapshot", snapshot);
    const settings = { ...INSIGHTS, ...MONITORING };
    const [db] = await tenant.launch(
      secondary({ region: "us-east-1", ...source, ...settings, performanceInsightsKmsKeyId: KEY }),
    );
    expect(db.status.atProvider).toMatchObject({
      ...settings,
      performanceInsightsKmsKeyId: expect.stringContaining(KEY),
    });
    expect(pick(sent(tenant, operation)[0], /Monitoring|Insights/)).toEqual([]);
  });

  test("gets Performance Insights once it has joined its global cluster", async () => {
    const { tenant, db } = await start(globalCluster(), cluster({ globalClusterIdentifier: "worldwide", ...INSIGHTS }));
    expect(pick(sent(tenant, "CreateDBCluster")[0], /Insights/)).toEqual([]);
    expect(db.status.atProvider).toMatchObject(INSIGHTS);
  });
});
