import type { CreateDBInstanceMessage, ModifyDBInstanceMessage } from "@aws-sdk/client-rds";
import { describe, expect, test } from "vitest";
import { aws, clients, newAccount, refused } from "./test/stand-in.ts";

const db = {
  DBInstanceIdentifier: "ledger",
  DBInstanceClass: "db.t3.micro",
  Engine: "postgres",
  AllocatedStorage: 100,
  MasterUsername: "root",
  MasterUserPassword: "first-password",
};
const ledger = { DBInstanceIdentifier: "ledger" };
const latest = {
  SourceDBInstanceIdentifier: "ledger",
  TargetDBInstanceIdentifier: "copy",
  UseLatestRestorableTime: true,
};
const tuned = { DBParameterGroupName: "tuned", DBParameterGroupFamily: "postgres17", Description: "d" };
const combination = "InvalidParameterCombination";
const busy = "InvalidDBInstanceStateFault";
const exists = "DBInstanceAlreadyExistsFault";

function setUp() {
  const world = newAccount();
  const { rds } = world;
  return {
    ...world,
    create: (members: Partial<CreateDBInstanceMessage> = {}) => rds.createDBInstance({ ...db, ...members }),
    modify: (members: Partial<ModifyDBInstanceMessage>) => rds.modifyDBInstance({ ...ledger, ...members }),
    read: async (DBInstanceIdentifier = "ledger") =>
      (await rds.describeDBInstances({ DBInstanceIdentifier })).DBInstances![0]!,
  };
}

describe("creating an instance", () => {
  test("each has its own resource id, a lower-case identifier and a full version, and filters find it", async () => {
    const { rds, create, read } = setUp();
    const { DBInstance: created } = await create({ DBInstanceIdentifier: "Ledger", EngineVersion: "15" });
    await create({ DBInstanceIdentifier: "other", Engine: "db2-se" });
    await refused(create({ DBInstanceIdentifier: "LEDGER" }), exists);
    expect(await read()).toMatchObject({ ...ledger, EngineVersion: "15.5", DbiResourceId: created!.DbiResourceId });
    const filtered = async (Name: string, value: string) =>
      (await rds.describeDBInstances({ Filters: [{ Name, Values: [value] }] })).DBInstances!.map(
        (each) => each.DBInstanceIdentifier,
      );
    expect(await filtered("dbi-resource-id", created!.DbiResourceId!)).toEqual(["ledger"]);
    expect(await filtered("db-instance-id", "Other")).toEqual(["other"]);
    expect(await filtered("db-instance-id", "absent")).toEqual([]);
    await refused(filtered("colour", "red"), "InvalidParameterValue");
    await expect(read("absent")).rejects.toMatchObject({
      Code: "DBInstanceNotFound",
      $metadata: { httpStatusCode: 404 },
    });
  });

  test("it is busy and has no endpoint until its time is up, and lingers while deleting", async () => {
    const { rds, create, read, modify, hold, names } = setUp();
    const finishCreate = hold("instanceCreating");
    await create();
    expect(await read()).toMatchObject({ DBInstanceStatus: "creating" });
    expect((await read()).Endpoint).toBeUndefined();
    await refused(modify({ MultiAZ: true }), busy);
    await refused(rds.restoreDBInstanceToPointInTime(latest), busy);
    await refused(rds.deleteDBInstance({ ...ledger, FinalDBSnapshotIdentifier: "last" }), busy);
    finishCreate();
    expect(await read()).toMatchObject({ DBInstanceStatus: "available", Endpoint: { Port: 5432 } });

    const finishDelete = hold("instanceDeleting");
    await rds.deleteDBInstance({ ...ledger, SkipFinalSnapshot: true });
    await refused(rds.deleteDBInstance({ ...ledger, SkipFinalSnapshot: true }), busy);
    await refused(create(), exists);
    expect(names()).toEqual(["Instance ledger"]);
    finishDelete();
    expect(names()).toEqual([]);
    await create();
  });

  test("members read back under their response names, with foreign ids taken on trust", async () => {
    const { rds, account, create, read } = setUp();
    const sameName = {
      DBName: "books",
      MultiAZ: true,
      Iops: 3000,
      MaxAllocatedStorage: 500,
      MonitoringInterval: 30,
      MonitoringRoleArn: "arn:aws:iam::123456789012:role/monitor",
      NetworkType: "DUAL",
      PerformanceInsightsRetentionPeriod: 31,
      PreferredBackupWindow: "03:00-06:00",
      PromotionTier: 3,
      StorageEncrypted: true,
      DedicatedLogVolume: true,
      ProcessorFeatures: [{ Name: "coreCount", Value: "2" }],
    };
    await rds.createDBParameterGroup(tuned);
    await create({
      ...sameName,
      Port: 6000,
      KmsKeyId: "abcd",
      PreferredMaintenanceWindow: "Mon:00:00-Mon:03:00",
      VpcSecurityGroupIds: ["sg-1"],
      DBParameterGroupName: "tuned",
      Domain: "d-1",
      EnablePerformanceInsights: true,
      EnableIAMDatabaseAuthentication: true,
      EnableCloudwatchLogsExports: ["upgrade"],
      MasterUserPassword: undefined,
      ManageMasterUserPassword: true,
    });
    expect(await read()).toMatchObject({
      ...sameName,
      StorageType: "io1",
      Endpoint: { Port: 6000 },
      KmsKeyId: `arn:aws:kms:us-east-1:${account}:key/abcd`,
      PreferredMaintenanceWindow: "mon:00:00-mon:03:00",
      VpcSecurityGroups: [{ VpcSecurityGroupId: "sg-1" }],
      DBParameterGroups: [{ DBParameterGroupName: "tuned" }],
      DomainMemberships: [{ Domain: "d-1" }],
      PerformanceInsightsEnabled: true,
      IAMDatabaseAuthenticationEnabled: true,
      EnabledCloudwatchLogsExports: ["upgrade"],
      MasterUserSecret: { SecretStatus: "active" },
    });
  });

  test.each([
    [{ DBInstanceIdentifier: "two--hyphens" }, "InvalidParameterValue"],
    [{ Engine: "paper" }, "InvalidParameterValue"],
    [{ MasterUserPassword: undefined }, "InvalidParameterValue"],
    [{ MasterUserPassword: "has/a/slash" }, "InvalidParameterValue"],
    [
      { PreferredBackupWindow: "23:30-00:30", PreferredMaintenanceWindow: "tue:00:00-tue:01:00" },
      "InvalidParameterValue",
    ],
    [{ ManageMasterUserPassword: true }, combination],
    [{ KmsKeyId: "abcd" }, combination],
    [{ MultiAZ: true, AvailabilityZone: "us-east-1a" }, combination],
    [{ StorageType: "gp3", Iops: 3000 }, combination],
    [{ MonitoringInterval: 5 }, combination],
    [{ DBSubnetGroupName: "absent" }, "DBSubnetGroupNotFoundFault"],
  ])("%j is refused", (members, code) => refused(setUp().create(members), code));
});

describe("modifying an instance", () => {
  test("deferrable changes wait for the maintenance window, and asking twice is refused", async () => {
    const { rds, account, create, read, modify } = setUp();
    await create();
    await rds.createOptionGroup({
      OptionGroupName: "extras",
      EngineName: "postgres",
      MajorEngineVersion: "17",
      OptionGroupDescription: "d",
    });
    const changes = { DBInstanceClass: "db.m5.large", OptionGroupName: "extras", BackupRetentionPeriod: 7 };
    await modify(changes);
    const waiting = await read();
    expect(waiting).toMatchObject({ DBInstanceClass: "db.t3.micro", BackupRetentionPeriod: 7 });
    expect(waiting.PendingModifiedValues).toEqual({ DBInstanceClass: "db.m5.large" });
    expect(waiting.OptionGroupMemberships).toContainEqual({
      OptionGroupName: "extras",
      Status: "pending-maintenance-apply",
    });
    await refused(modify(changes), combination, /No modifications/);
    await aws.runMaintenanceWindow({ account });
    const done = await read();
    expect(done).toMatchObject({
      DBInstanceClass: "db.m5.large",
      OptionGroupMemberships: [{ OptionGroupName: "extras" }],
    });
    expect(done.PendingModifiedValues).toEqual({});
  });

  test("immediate changes pend while it is modifying, and take deferred ones along", async () => {
    const { create, read, modify, hold } = setUp();
    await create({ EnableCloudwatchLogsExports: ["upgrade"] });
    await modify({ MultiAZ: true });
    const finish = hold("instanceModifying");
    const logs = { EnableLogTypes: ["postgresql"], DisableLogTypes: ["upgrade"] };
    await modify({
      ApplyImmediately: true,
      AllocatedStorage: 400,
      Iops: 12000,
      DBPortNumber: 6000,
      CloudwatchLogsExportConfiguration: logs,
    });
    expect(await read()).toMatchObject({
      DBInstanceStatus: "modifying",
      Iops: 3000,
      PendingModifiedValues: { AllocatedStorage: 400 },
    });
    await refused(modify({ DeletionProtection: true }), busy);
    finish();
    expect(await read()).toMatchObject({
      MultiAZ: true,
      AllocatedStorage: 400,
      Iops: 12000,
      Endpoint: { Port: 6000 },
      EnabledCloudwatchLogsExports: ["postgresql"],
    });
  });

  test("no change, a downgrade, an unannounced major upgrade and shrinking are refused", async () => {
    const { create, modify, read } = setUp();
    await create({ EngineVersion: "15.10" });
    await refused(modify({ ApplyImmediately: true }), combination, /No modifications/);
    await refused(
      modify({ EngineVersion: "15", DBInstanceClass: db.DBInstanceClass }),
      combination,
      /No modifications/,
    );
    await refused(modify({ EngineVersion: "15.9" }), combination, /Cannot upgrade/);
    await refused(modify({ EngineVersion: "16" }), combination, /AllowMajorVersionUpgrade/);
    await refused(modify({ AllocatedStorage: 50 }), combination, /reduced/);
    await modify({
      EngineVersion: "16",
      AllowMajorVersionUpgrade: true,
      AllocatedStorage: 101,
      ApplyImmediately: true,
    });
    expect(await read()).toMatchObject({ EngineVersion: "16.5", AllocatedStorage: 110 });
  });

  test("a rename keeps the resource id and frees the old identifier", async () => {
    const { rds, create, read, modify, names } = setUp();
    const { DBInstance: created } = await create();
    await modify({ NewDBInstanceIdentifier: "Books", ApplyImmediately: true });
    expect(await read("books")).toMatchObject({
      DbiResourceId: created!.DbiResourceId,
      DBInstanceArn: expect.stringMatching(/:books$/),
    });
    await create();
    await refused(modify({ NewDBInstanceIdentifier: "books" }), exists);
    await rds.deleteDBInstance({ DBInstanceIdentifier: "books", SkipFinalSnapshot: true });
    expect(names()).toEqual(["Instance ledger"]);
  });

  test("tests can read the password that works now", async () => {
    const { account, create, modify, read, hold } = setUp();
    await create();
    await refused(modify({ MasterUserPassword: "short" }), "InvalidParameterValue");
    expect(aws.masterPassword("ledger", { account })).toBe("first-password");
    hold("instanceModifying");
    await modify({ MasterUserPassword: "second-password" });
    const { DbiResourceId, DBInstanceStatus } = await read();
    expect(DBInstanceStatus).toBe("resetting-master-credentials");
    expect(aws.masterPassword(DbiResourceId!)).toBe("first-password");
  });

  test("a reboot applies the parameter group, and a failover swaps zones", async () => {
    const { rds, create, modify, read } = setUp();
    await create({ MultiAZ: true });
    await rds.createDBParameterGroup(tuned);
    await modify({ DBParameterGroupName: "tuned" });
    const before = await read();
    expect(before.DBParameterGroups).toMatchObject([{ ParameterApplyStatus: "pending-reboot" }]);
    await rds.rebootDBInstance({ ...ledger, ForceFailover: true });
    expect(await read()).toMatchObject({
      AvailabilityZone: before.SecondaryAvailabilityZone,
      DBParameterGroups: [{ ParameterApplyStatus: "in-sync" }],
    });
  });
});

describe("copies", () => {
  const Tags = [{ Key: "owner", Value: "source" }];
  const own = [{ Key: "own", Value: "yes" }];

  test("a point-in-time copy is no replica, and takes its source's settings and password", async () => {
    const { account, rds, create, read } = setUp();
    await refused(rds.restoreDBInstanceToPointInTime(latest), "DBInstanceNotFoundFault");
    await create({ BackupRetentionPeriod: 3, DeletionProtection: true });
    await refused(rds.restoreDBInstanceToPointInTime({ ...latest, RestoreTime: new Date() }), combination);
    await refused(
      rds.restoreDBInstanceToPointInTime({ ...latest, UseLatestRestorableTime: false, RestoreTime: new Date(0) }),
      "InvalidRestoreFault",
    );
    await rds.restoreDBInstanceToPointInTime({ ...latest, DBInstanceClass: "db.r5.large" });
    await refused(rds.restoreDBInstanceToPointInTime(latest), exists);
    const copy = await read("copy");
    expect(copy).toMatchObject({ BackupRetentionPeriod: 3, DBInstanceClass: "db.r5.large", DeletionProtection: false });
    expect(copy.ReadReplicaSourceDBInstanceIdentifier).toBeUndefined();
    expect(aws.masterPassword("copy", { account })).toBe("first-password");
  });

  test("a restore inherits tags only when it brings none, unless told to always", async () => {
    const { account, rds, create, read } = setUp();
    await create({ Tags });
    await rds.createDBSnapshot({ ...ledger, DBSnapshotIdentifier: "snap" });
    const restoredTags = async (DBInstanceIdentifier: string, given?: typeof Tags) => {
      await rds.restoreDBInstanceFromDBSnapshot({ DBInstanceIdentifier, DBSnapshotIdentifier: "snap", Tags: given });
      return (await read(DBInstanceIdentifier)).TagList;
    };
    expect(await restoredTags("a")).toEqual(Tags);
    expect(await restoredTags("b", own)).toEqual(own);
    aws.setRestoresAlwaysInheritTags(true, account);
    expect(await restoredTags("c", own)).toEqual([...Tags, ...own]);
    await refused(restoredTags("c"), exists);
  });

  test("deletion obeys protection and the snapshot rules, and the final snapshot restores", async () => {
    const { rds, create, modify, read, hold } = setUp();
    await create({ DeletionProtection: true, DBName: "books" });
    await refused(rds.deleteDBInstance({ ...ledger, SkipFinalSnapshot: true }), combination, /protection/);
    await modify({ DeletionProtection: false });
    await refused(rds.deleteDBInstance(ledger), combination);
    await refused(
      rds.deleteDBInstance({ ...ledger, SkipFinalSnapshot: true, FinalDBSnapshotIdentifier: "last" }),
      combination,
    );
    const restore = () => rds.restoreDBInstanceFromDBSnapshot({ ...ledger, DBSnapshotIdentifier: "last" });
    await refused(restore(), "DBSnapshotNotFoundFault");
    const finishSnapshot = hold("snapshotCreating");
    await rds.deleteDBInstance({ ...ledger, FinalDBSnapshotIdentifier: "last" });
    await refused(restore(), "InvalidDBSnapshotStateFault");
    finishSnapshot();
    await restore();
    expect((await read()).DBName).toBe("books");
    await refused(
      rds.deleteDBInstance({ ...ledger, FinalDBSnapshotIdentifier: "last" }),
      "DBSnapshotAlreadyExistsFault",
    );
    expect((await rds.describeDBSnapshots(ledger)).DBSnapshots).toMatchObject([
      { DBSnapshotIdentifier: "last", Status: "available" },
    ]);
    await rds.deleteDBSnapshot({ DBSnapshotIdentifier: "last" });
    expect((await rds.describeDBSnapshots({})).DBSnapshots).toEqual([]);
  });

  test("a replica and its source name each other, across regions too, until it is promoted", async () => {
    const { account, rds, create, read } = setUp();
    const { DBInstance: source } = await create({ Tags });
    const replica = { DBInstanceIdentifier: "replica", SourceDBInstanceIdentifier: "ledger" };
    await rds.createDBInstanceReadReplica(replica);
    await refused(rds.createDBInstanceReadReplica(replica), exists);
    const west = clients({ accessKeyId: account }, "us-west-2").rds;
    const { DBInstance: far } = await west.createDBInstanceReadReplica({
      ...replica,
      SourceDBInstanceIdentifier: source!.DBInstanceArn,
    });
    expect(far!.ReadReplicaSourceDBInstanceIdentifier).toBe(source!.DBInstanceArn);
    expect(await read("replica")).toMatchObject({
      ReadReplicaSourceDBInstanceIdentifier: "ledger",
      TagList: [],
      BackupRetentionPeriod: 0,
    });
    expect((await read()).ReadReplicaDBInstanceIdentifiers).toEqual(["replica", far!.DBInstanceArn]);
    await rds.promoteReadReplica({ DBInstanceIdentifier: "replica" });
    expect((await read("replica")).ReadReplicaSourceDBInstanceIdentifier).toBeUndefined();
    await refused(rds.promoteReadReplica({ DBInstanceIdentifier: "replica" }), busy);
  });

  test("only MySQL restores from S3", async () => {
    const { rds, read } = setUp();
    const backup = {
      ...db,
      SourceEngine: "mysql",
      SourceEngineVersion: "8.0.40",
      S3BucketName: "b",
      S3IngestionRoleArn: "arn:role",
    };
    await refused(rds.restoreDBInstanceFromS3(backup), "InvalidParameterValue");
    await rds.restoreDBInstanceFromS3({ ...backup, Engine: "mysql" });
    expect(await read()).toMatchObject({ Engine: "mysql", Endpoint: { Port: 3306 } });
  });
});

describe("subnet groups and tags", () => {
  const named = { DBSubnetGroupName: "Private" };
  const group = { ...named, DBSubnetGroupDescription: "d", SubnetIds: ["subnet-1", "subnet-2"] };

  test("a group is made once, can be modified, and cannot be deleted while in use", async () => {
    const { rds, create, read, names } = setUp();
    await rds.createDBSubnetGroup(group);
    await refused(rds.createDBSubnetGroup(group), "DBSubnetGroupAlreadyExistsFault");
    await refused(rds.modifyDBSubnetGroup({ ...named, SubnetIds: ["subnet-1"] }), "DBSubnetGroupDoesNotCoverEnoughAZs");
    await rds.modifyDBSubnetGroup({ ...named, SubnetIds: ["subnet-2", "subnet-3"] });
    await create(named);
    expect(await read()).toMatchObject({
      PubliclyAccessible: false,
      DBSubnetGroup: {
        DBSubnetGroupName: "private",
        Subnets: [{ SubnetIdentifier: "subnet-2" }, { SubnetIdentifier: "subnet-3" }],
      },
    });
    await refused(rds.deleteDBSubnetGroup(named), "InvalidDBSubnetGroupStateFault");
    await rds.deleteDBInstance({ ...ledger, SkipFinalSnapshot: true });
    await rds.deleteDBSubnetGroup(named);
    expect(names()).toEqual([]);
  });

  test("a deletion between pages skips nothing", async () => {
    const { rds } = setUp();
    for (let n = 10; n < 31; n++) await rds.createDBSubnetGroup({ ...group, DBSubnetGroupName: `g${n}` });
    const { Marker } = await rds.describeDBSubnetGroups({ MaxRecords: 20 });
    await rds.deleteDBSubnetGroup({ DBSubnetGroupName: "g10" });
    expect((await rds.describeDBSubnetGroups({ Marker })).DBSubnetGroups).toMatchObject([{ DBSubnetGroupName: "g30" }]);
    await refused(rds.describeDBSubnetGroups({ MaxRecords: 5 }), "InvalidParameterValue");
  });

  test("tags are added and removed by ARN", async () => {
    const { rds, create } = setUp();
    const ResourceName = (await create({ Tags: [{ Key: "a", Value: "1" }] })).DBInstance!.DBInstanceArn!;
    await rds.addTagsToResource({ ResourceName, Tags: [{ Key: "b", Value: "" }] });
    await rds.removeTagsFromResource({ ResourceName, TagKeys: ["a"] });
    expect((await rds.listTagsForResource({ ResourceName })).TagList).toEqual([{ Key: "b", Value: "" }]);
    await refused(
      rds.addTagsToResource({ ResourceName, Tags: [{ Key: "aws:x", Value: "" }] }),
      "InvalidParameterValue",
    );
    await refused(rds.listTagsForResource({ ResourceName: `${ResourceName}x` }), "DBInstanceNotFoundFault");
  });
});
