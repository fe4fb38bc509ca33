import { describe, expect, test } from "vitest";
import { databases, ledger, ledgerMembers, small } from "./test/databases.ts";
import { aws, refused } from "./test/stand-in.ts";

const combination = "InvalidParameterCombination";
const value = "InvalidParameterValue";
const replica = { DBInstanceIdentifier: "copy", SourceDBInstanceIdentifier: "ledger" };

describe("replicas and restores", () => {
  test.each([
    ["postgres", "us-east-1", false],
    ["postgres", "us-west-2", false],
    ["mariadb", "us-west-2", false],
    ["mysql", "us-east-1", false],
    ["mysql", "us-west-2", true],
    ["oracle-ee", "us-east-1", true],
    ["db2-se", "us-east-1", true],
  ])("a replica of %s in %s takes a parameter group: %s", async (Engine, region, takes) => {
    const { create, rdsIn } = databases();
    const { DBInstanceArn } = await create({ Engine });
    const request = rdsIn(region).createDBInstanceReadReplica({
      ...replica,
      SourceDBInstanceIdentifier: DBInstanceArn,
      DBParameterGroupName: "default.any",
    });
    if (takes) expect((await request).DBInstance!.DBParameterGroups![0]!.DBParameterGroupName).toBe("default.any");
    else await refused(request, combination, /parameter group can't be specified/);
  });

  test("a replica takes a subnet group only when its source is an ARN", async () => {
    const { rds, create } = databases();
    const { DBInstanceArn } = await create();
    const request = { ...replica, DBSubnetGroupName: "default" };
    await refused(rds.createDBInstanceReadReplica(request), "DBSubnetGroupNotAllowedFault");
    await rds.createDBInstanceReadReplica({ ...request, SourceDBInstanceIdentifier: DBInstanceArn });
  });

  test("no copy of SQL Server takes a size", async () => {
    const { rds, create } = databases();
    await create({ Engine: "sqlserver-ee" });
    const snapshot = { DBSnapshotIdentifier: "nightly" };
    await rds.createDBSnapshot({ ...ledger, ...snapshot });
    const copies = [
      (size) => rds.createDBInstanceReadReplica({ ...replica, ...size }),
      (size) => rds.restoreDBInstanceFromDBSnapshot({ ...snapshot, ...small, DBInstanceIdentifier: "b", ...size }),
      (size) =>
        rds.restoreDBInstanceToPointInTime({
          SourceDBInstanceIdentifier: "ledger",
          TargetDBInstanceIdentifier: "c",
          UseLatestRestorableTime: true,
          ...size,
        }),
    ];
    for (const copy of copies) {
      await refused(copy({ AllocatedStorage: 100 }), combination, /SQL Server/);
      await copy({});
    }
  });

  test.each([
    ["postgres", { ManageMasterUserPassword: true }, combination],
    ["oracle-ee", { ManageMasterUserPassword: true }, undefined],
    ["sqlserver-ee", { MultiAZ: true }, value],
    ["sqlserver-ee", { MultiAZ: true, BackupRetentionPeriod: 1 }, undefined],
  ])("restoring %s without backups and with %o is refused as %s", async (Engine, members, code) => {
    const { rds, create } = databases();
    await create({ Engine, BackupRetentionPeriod: 0 });
    const snapshot = { DBSnapshotIdentifier: "nightly" };
    await rds.createDBSnapshot({ ...ledger, ...snapshot });
    const request = rds.restoreDBInstanceFromDBSnapshot({
      ...snapshot,
      ...small,
      DBInstanceIdentifier: "b",
      ...members,
    });
    if (code) await refused(request, code);
    else expect((await request).DBInstance!.Engine).toBe(Engine);
  });

  test("only a Limitless cluster is restored with monitoring members, even ones that say off", async () => {
    const { rds, createCluster } = databases();
    await createCluster();
    await createCluster({ DBClusterIdentifier: "vast", ClusterScalabilityType: "limitless" });
    await rds.createDBClusterSnapshot({ DBClusterIdentifier: "orders", DBClusterSnapshotIdentifier: "nightly" });
    const restore = { DBClusterIdentifier: "copy", SnapshotIdentifier: "nightly", Engine: "aurora-postgresql" };
    await refused(rds.restoreDBClusterFromSnapshot({ ...restore, MonitoringInterval: 0 }), combination, /Limitless/);
    const clone = (SourceDBClusterIdentifier: string) =>
      rds.restoreDBClusterToPointInTime({
        DBClusterIdentifier: "copy",
        SourceDBClusterIdentifier,
        UseLatestRestorableTime: true,
        EnablePerformanceInsights: false,
      });
    await refused(clone("orders"), combination, /Limitless/);
    await clone("vast");
  });

  test("China refuses the URL that the SDK signs, and takes one for its own partition", async () => {
    const { rdsIn } = databases();
    const { DBInstance } = await rdsIn("cn-north-1").createDBInstance(ledgerMembers);
    const request = { ...replica, SourceDBInstanceIdentifier: DBInstance!.DBInstanceArn };
    const rds = rdsIn("cn-northwest-1");
    await refused(rds.createDBInstanceReadReplica(request), value, /outside this partition/);
    await rds.createDBInstanceReadReplica({ ...request, PreSignedUrl: "https://rds.cn-north-1.amazonaws.com.cn/?a=b" });
  });
});

describe("storage", () => {
  test("from the threshold up, gp3 wants Iops with a new size or throughput", async () => {
    const { create, modify, read } = databases();
    await create();
    await modify({ AllocatedStorage: 200 });
    await refused(modify({ AllocatedStorage: 500 }), combination, /needs Iops/);
    await modify({ AllocatedStorage: 500, Iops: 12000 });
    await refused(modify({ AllocatedStorage: 600 }), combination, /needs Iops/);
    await refused(modify({ StorageThroughput: 600 }), combination, /needs Iops/);
    await modify({ StorageThroughput: 600, Iops: 12000 });
    expect(await read()).toMatchObject({ AllocatedStorage: 500, StorageThroughput: 600 });
  });

  test("a small increase is rounded up, after which the size that was asked for is refused", async () => {
    const { create, modify, read } = databases();
    await create();
    await modify({ AllocatedStorage: 105 });
    expect((await read()).AllocatedStorage).toBe(110);
    await refused(modify({ AllocatedStorage: 105 }), combination, /reduced/);
  });
});

describe("zeros", () => {
  test.each([
    [{ EnablePerformanceInsights: true, PerformanceInsightsRetentionPeriod: 0 }, value, /RetentionPeriod/],
    [{ EnablePerformanceInsights: true, PerformanceInsightsRetentionPeriod: 94 }, value, /RetentionPeriod/],
    [{ MaxAllocatedStorage: 0 }, combination, /MaxAllocatedStorage/],
    [{ MaxAllocatedStorage: 100 }, combination, /MaxAllocatedStorage/],
    [{ Port: 0 }, value, /port/],
  ])("an instance is not created with %o", async (members, code, message) => {
    await refused(databases().create(members), code, message);
  });

  test("only Aurora MySQL takes a BacktrackWindow, even of 0", async () => {
    const { createCluster } = databases();
    await refused(createCluster({ BacktrackWindow: 0 }), value, /backtrack/);
    await createCluster({ BacktrackWindow: 0, Engine: "aurora-mysql" });
  });
});

describe("modifying", () => {
  test("a customer's Performance Insights key must be restated, and the default one need not be", async () => {
    const { create, modify, createCluster, modifyCluster } = databases();
    const keyed = { EnablePerformanceInsights: true, PerformanceInsightsKMSKeyId: "mine" };
    const longer = { EnablePerformanceInsights: true, PerformanceInsightsRetentionPeriod: 93 };
    await create(keyed);
    await createCluster(keyed);
    for (const change of [modify, modifyCluster]) {
      await refused(change(longer), combination, /key cannot be changed/);
      await refused(change({ ...longer, PerformanceInsightsKMSKeyId: "other" }), combination, /key cannot be changed/);
      expect((await change({ ...longer, ...keyed })).PerformanceInsightsRetentionPeriod).toBe(93);
    }
    await create({ DBInstanceIdentifier: "plain", EnablePerformanceInsights: true });
    await modify({ DBInstanceIdentifier: "plain", ...longer });
  });

  test("a managed directory reports a name that cannot be sent back with it", async () => {
    const { create, modify, read } = databases();
    await create({ Domain: "d-1", DomainIAMRoleName: "joiner" });
    const DomainFqdn = (await read()).DomainMemberships![0]!.FQDN;
    await refused(modify({ Domain: "d-2", DomainFqdn }), combination, /not both/);
    await modify({ DomainFqdn: "own.example.com", DomainOu: "OU=db" });
    expect((await read()).DomainMemberships).toEqual([{ Status: "joined", FQDN: "own.example.com", OU: "OU=db" }]);
  });

  test("once AWS Backup has the retention, a modify may only repeat it", async () => {
    const { account, create, modify, read, createCluster, modifyCluster, readCluster } = databases();
    await create();
    await createCluster();
    for (const [name, change, look] of [
      ["ledger", modify, read],
      ["orders", modifyCluster, readCluster],
    ] as const) {
      aws.rds({ account }).takeOverBackups(name, 8);
      await refused(change({ BackupRetentionPeriod: 1, DeletionProtection: true }), value, /AWS Backup/);
      await change({ BackupRetentionPeriod: 8, DeletionProtection: true });
      expect(await look()).toMatchObject({
        BackupRetentionPeriod: 8,
        AwsBackupRecoveryPointArn: expect.stringContaining(`:backup:us-east-1:${account}:recovery-point:`),
      });
    }
  });
});
