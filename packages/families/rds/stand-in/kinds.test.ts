import { describe, expect, test } from "vitest";
import { aws, clients, newAccount, refused } from "./test/stand-in.ts";

const combination = "InvalidParameterCombination";
const invalid = "InvalidParameterValue";
const clusterBusy = "InvalidDBClusterStateFault";
const credentials = { MasterUsername: "root", MasterUserPassword: "first-password" };
const shop = { DBClusterIdentifier: "shop" };
const ledger = { DBInstanceIdentifier: "ledger" };
const aurora = { Engine: "aurora-postgresql" };
const RoleArn = "arn:aws:iam::123456789012:role/import";
const Tags = [{ Key: "team", Value: "a" }];

function setUp() {
  const world = newAccount();
  const { rds, account } = world;
  return {
    ...world,
    west: clients({ accessKeyId: account }, "us-west-2").rds,
    cluster: async (members = {}) =>
      (await rds.createDBCluster({ ...shop, ...aurora, ...credentials, ...members })).DBCluster!,
    member: (members = {}) =>
      rds.createDBInstance({
        ...shop,
        ...aurora,
        DBInstanceIdentifier: "one",
        DBInstanceClass: "db.r5.large",
        ...members,
      }),
    instance: async (members = {}) =>
      (
        await rds.createDBInstance({
          ...ledger,
          ...credentials,
          Engine: "mysql",
          DBInstanceClass: "db.t3.micro",
          AllocatedStorage: 100,
          ...members,
        })
      ).DBInstance!,
    readCluster: async (DBClusterIdentifier = "shop") =>
      (await rds.describeDBClusters({ DBClusterIdentifier })).DBClusters![0]!,
    readInstance: async (DBInstanceIdentifier = "ledger") =>
      (await rds.describeDBInstances({ DBInstanceIdentifier })).DBInstances![0]!,
    ids: () => aws.inventory({ account }).map(({ kind, id }) => `${kind} ${id}`),
  };
}

describe("clusters", () => {
  test("a new one lags, takes time, gains a third zone and hides the default storage type", async () => {
    const { rds, account, cluster, readCluster, hold } = setUp();
    const [finish, show] = [hold("instanceCreating"), hold("readLag")];
    await cluster({
      AvailabilityZones: ["us-east-1d", "us-east-1b"],
      StorageType: "aurora",
      Tags,
      ServerlessV2ScalingConfiguration: { MinCapacity: 0, MaxCapacity: 2 },
    });
    await refused(readCluster(), "DBClusterNotFoundFault");
    await refused(cluster(), "DBClusterAlreadyExistsFault");
    await refused(rds.modifyDBCluster({ ...shop, Port: 6000 }), clusterBusy);
    finish();
    show();
    const read = await readCluster();
    expect(read).toMatchObject({
      Status: "available",
      AvailabilityZones: ["us-east-1a", "us-east-1b", "us-east-1d"],
      ServerlessV2ScalingConfiguration: { SecondsUntilAutoPause: 300 },
    });
    expect([read.StorageType, read.PendingModifiedValues]).toEqual([undefined, undefined]);
    expect((await rds.listTagsForResource({ ResourceName: read.DBClusterArn })).TagList).toEqual(Tags);
    expect(aws.masterPassword("shop", { account })).toBe("first-password");
    await rds.enableHttpEndpoint({ ResourceArn: read.DBClusterArn });
    expect((await readCluster()).HttpEndpointEnabled).toBe(true);
  });

  test("members follow upgrades and renames, refuse the cluster's settings and block its deletion", async () => {
    const { rds, account, cluster, member, readCluster, readInstance, ids } = setUp();
    await cluster({ EngineVersion: "15.6" });
    await refused(member({ BackupRetentionPeriod: 3 }), combination);
    await member();
    const one = { DBInstanceIdentifier: "one" };
    await refused(rds.modifyDBInstance({ ...one, PreferredBackupWindow: "01:00-02:00" }), combination);
    await rds.modifyDBInstance({ ...one, PromotionTier: 4, DBInstanceClass: "db.r6g.large", ApplyImmediately: true });
    await rds.modifyDBCluster({ ...shop, EngineVersion: "15.8", NewDBClusterIdentifier: "mall" });
    expect((await readCluster()).PendingModifiedValues).toEqual({ EngineVersion: "15.8", DBClusterIdentifier: "mall" });
    await aws.runMaintenanceWindow({ account });
    expect(await readInstance("one")).toMatchObject({
      EngineVersion: "15.8",
      DBClusterIdentifier: "mall",
      PromotionTier: 4,
    });
    expect(ids()).toEqual(["ClusterInstance one", "Cluster mall"]);
    const deletion = { DBClusterIdentifier: "mall", FinalDBSnapshotIdentifier: "last" };
    await refused(rds.deleteDBCluster(deletion), clusterBusy);
    await rds.deleteDBInstance(one);
    await refused(rds.deleteDBCluster({ ...deletion, SkipFinalSnapshot: true }), combination);
    await rds.deleteDBCluster(deletion);
    expect(ids()).toEqual(["ClusterSnapshot last"]);
    await rds.restoreDBClusterFromSnapshot({ ...shop, ...aurora, SnapshotIdentifier: "last" });
    await rds.restoreDBClusterToPointInTime({
      DBClusterIdentifier: "copy",
      SourceDBClusterIdentifier: "shop",
      UseLatestRestorableTime: true,
    });
    expect((await readCluster("copy")).EngineVersion).toBe("15.8");
    expect(aws.masterPassword("copy", { account })).toBe("first-password");
  });

  test("endpoints, roles and activity streams are refused twice and go with the cluster", async () => {
    const { rds, cluster, ids } = setUp();
    const { DBClusterArn: ResourceArn } = await cluster();
    const additions = {
      DBClusterEndpointAlreadyExistsFault: () =>
        rds.createDBClusterEndpoint({ ...shop, DBClusterEndpointIdentifier: "reports", EndpointType: "reader" }),
      DBClusterRoleAlreadyExistsFault: () => rds.addRoleToDBCluster({ ...shop, RoleArn, FeatureName: "s3Import" }),
      [clusterBusy]: () => rds.startActivityStream({ ResourceArn, Mode: "async", KmsKeyId: "k" }),
    };
    for (const [fault, add] of Object.entries(additions)) {
      await add();
      await refused(add(), fault);
    }
    expect(ids()).toEqual([
      "Cluster shop",
      "ClusterEndpoint reports",
      `ClusterRoleAssociation shop,${RoleArn}`,
      `ClusterActivityStream ${ResourceArn}`,
    ]);
    expect(
      (await rds.describeDBClusterEndpoints({ DBClusterEndpointIdentifier: "reports" })).DBClusterEndpoints,
    ).toMatchObject([{ CustomEndpointType: "READER", Status: "available" }]);
    await rds.deleteDBCluster({ ...shop, SkipFinalSnapshot: true });
    expect(ids()).toEqual([]);
  });

  test("a global cluster spans regions, upgrades its members and loses its writer last", async () => {
    const { rds, west, cluster, readCluster } = setUp();
    const world = { GlobalClusterIdentifier: "world" };
    const { DBClusterArn: writer } = await cluster({ EngineVersion: "15.6" });
    const { GlobalCluster } = await rds.createGlobalCluster({ ...world, SourceDBClusterIdentifier: writer, Tags });
    expect((await west.listTagsForResource({ ResourceName: GlobalCluster!.GlobalClusterArn })).TagList).toEqual(Tags);
    await refused(west.createGlobalCluster({ ...world, ...aurora }), "GlobalClusterAlreadyExistsFault");
    const { DBCluster: reader } = await west.createDBCluster({ ...shop, ...aurora, ...world });
    await rds.modifyGlobalCluster({ ...world, EngineVersion: "16.4", AllowMajorVersionUpgrade: true });
    expect(await readCluster()).toMatchObject({ ...world, EngineVersion: "16.4" });
    await refused(rds.deleteDBCluster({ ...shop, SkipFinalSnapshot: true }), clusterBusy, /global/);
    await refused(
      rds.removeFromGlobalCluster({ ...world, DbClusterIdentifier: writer }),
      "InvalidGlobalClusterStateFault",
    );
    for (const DbClusterIdentifier of [reader!.DBClusterArn, writer])
      await rds.removeFromGlobalCluster({ ...world, DbClusterIdentifier });
    await rds.deleteGlobalCluster(world);
    await refused(west.describeGlobalClusters(world), "GlobalClusterNotFoundFault");
  });
});

describe("groups", () => {
  test("only parameters that differ from the default are the user's", async () => {
    const { rds, instance } = setUp();
    const named = { DBParameterGroupName: "tuned" };
    await refused(instance(named), "DBParameterGroupNotFoundFault");
    await rds.createDBParameterGroup({ ...named, DBParameterGroupFamily: "mysql8.0", Description: "d" });
    const set = (names: string[], ApplyMethod: "immediate" | "pending-reboot" = "immediate") =>
      rds.modifyDBParameterGroup({
        ...named,
        Parameters: names.map((ParameterName) => ({ ParameterName, ParameterValue: "1", ApplyMethod })),
      });
    await set(["innodb_file_per_table", "autocommit"]);
    await set(["autocommit"], "pending-reboot");
    const own = async () => (await rds.describeDBParameters({ ...named, Source: "user" })).Parameters;
    expect(await own()).toMatchObject([{ ParameterName: "autocommit", ApplyMethod: "immediate" }]);
    await refused(set(["performance_schema"]), combination);
    const many = Array.from({ length: 21 }, (_, n) => `p${n}`);
    await refused(set(many), invalid);
    await set(many.slice(1));
    const { Marker } = await rds.describeDBParameters({ ...named, Source: "user", MaxRecords: 20 });
    expect((await rds.describeDBParameters({ ...named, Source: "user", Marker })).Parameters).toHaveLength(1);
    await rds.resetDBParameterGroup({ ...named, ResetAllParameters: true });
    expect(await own()).toEqual([]);
    await instance(named);
    await refused(rds.deleteDBParameterGroup(named), "InvalidDBParameterGroupStateFault");
  });

  test("a cluster's group must be of its family", async () => {
    const { rds, cluster } = setUp();
    const named = { DBClusterParameterGroupName: "tuned" };
    await rds.createDBClusterParameterGroup({
      ...named,
      DBParameterGroupFamily: "aurora-postgresql15",
      Description: "d",
    });
    await refused(cluster(named), combination);
    expect((await rds.describeDBClusterParameters({ ...named, Source: "system" })).Parameters).toContainEqual(
      expect.objectContaining({ ParameterName: "rds.force_ssl", ParameterValue: "0" }),
    );
    await rds.deleteDBClusterParameterGroup(named);
    await refused(rds.describeDBClusterParameterGroups(named), "DBParameterGroupNotFoundFault");
  });

  test("an option gains its port, version and default settings", async () => {
    const { rds } = setUp();
    const named = { OptionGroupName: "extras" };
    await rds.createOptionGroup({
      ...named,
      EngineName: "oracle-ee",
      MajorEngineVersion: "19",
      OptionGroupDescription: "d",
    });
    await rds.modifyOptionGroup({
      ...named,
      OptionsToInclude: [{ OptionName: "OEM_AGENT", OptionSettings: [{ Name: "OMS_PORT", Value: "4903" }] }],
    });
    expect((await rds.describeOptionGroups(named)).OptionGroupsList![0]!.Options).toMatchObject([
      {
        Port: 3872,
        OptionVersion: "13.5.0.0.v1",
        OptionSettings: [{ Name: "MINIMUM_TLS_VERSION" }, { Value: "4903" }],
      },
    ]);
  });
});

describe("around an instance", () => {
  test("snapshots are copied across regions, and across accounts once shared", async () => {
    const { rds, west, instance, ids } = setUp();
    await instance();
    const { DBSnapshot } = await rds.createDBSnapshot({ ...ledger, DBSnapshotIdentifier: "s", Tags });
    const copy = {
      SourceDBSnapshotIdentifier: DBSnapshot!.DBSnapshotArn,
      TargetDBSnapshotIdentifier: "c",
      CopyTags: true,
    };
    expect((await west.copyDBSnapshot(copy)).DBSnapshot).toMatchObject({ SourceRegion: "us-east-1", TagList: Tags });
    await refused(west.copyDBSnapshot(copy), "DBSnapshotAlreadyExistsFault");
    const other = setUp();
    await refused(other.rds.copyDBSnapshot(copy), "DBSnapshotNotFoundFault");
    await rds.modifyDBSnapshotAttribute({
      DBSnapshotIdentifier: "s",
      AttributeName: "restore",
      ValuesToAdd: [other.account],
    });
    await other.rds.copyDBSnapshot(copy);
    expect(ids().slice(1)).toEqual(["Snapshot s", "DBSnapshotCopy c"]);
  });

  test("stopped replication leaves retained backups", async () => {
    const { west, instance, readInstance } = setUp();
    const source = { SourceDBInstanceArn: (await instance()).DBInstanceArn };
    const { DBInstanceAutomatedBackupsArn } = (await west.startDBInstanceAutomatedBackupsReplication(source))
      .DBInstanceAutomatedBackup!;
    await refused(west.startDBInstanceAutomatedBackupsReplication(source), "InvalidDBInstanceStateFault");
    expect((await readInstance()).DBInstanceAutomatedBackupsReplications).toEqual([{ DBInstanceAutomatedBackupsArn }]);
    await west.stopDBInstanceAutomatedBackupsReplication(source);
    expect(
      (await west.describeDBInstanceAutomatedBackups({ DBInstanceAutomatedBackupsArn })).DBInstanceAutomatedBackups,
    ).toMatchObject([{ Status: "retained", BackupRetentionPeriod: 7 }]);
  });

  test("a subscription's sources must exist, and a stopped instance takes no role", async () => {
    const { rds, instance, readInstance } = setUp();
    const subscription = {
      SubscriptionName: "alerts",
      SnsTopicArn: "arn:aws:sns:us-east-1:123456789012:t",
      SourceType: "db-instance",
      SourceIds: ["ledger"],
    };
    await refused(rds.createEventSubscription(subscription), "SourceNotFoundFault");
    await instance();
    await rds.createEventSubscription(subscription);
    expect((await rds.describeEventSubscriptions({})).EventSubscriptionsList).toMatchObject([
      { Status: "active", SourceIdsList: ["ledger"] },
    ]);
    await rds.deleteEventSubscription(subscription);
    await refused(rds.describeEventSubscriptions(subscription), "SubscriptionNotFoundFault");
    await rds.stopDBInstance(ledger);
    const role = { ...ledger, RoleArn, FeatureName: "s3Import" };
    await refused(rds.addRoleToDBInstance(role), "InvalidDBInstanceStateFault", /stopped/);
    await rds.startDBInstance(ledger);
    await rds.addRoleToDBInstance(role);
    expect((await readInstance()).AssociatedRoles).toMatchObject([{ RoleArn, Status: "ACTIVE" }]);
  });

  test("a proxy reorders its auth, registers a target once and takes its parts with it", async () => {
    const { rds, instance, ids } = setUp();
    await instance();
    const proxy = { DBProxyName: "pool", VpcSubnetIds: ["a", "b"] };
    const { DBProxy } = await rds.createDBProxy({
      ...proxy,
      EngineFamily: "MYSQL",
      RoleArn,
      Auth: [{ SecretArn: "1" }, { SecretArn: "2" }],
    });
    expect(DBProxy!.Auth).toMatchObject([{ SecretArn: "2", IAMAuth: "DISABLED" }, { SecretArn: "1" }]);
    await rds.createDBProxyEndpoint({ ...proxy, DBProxyEndpointName: "reads" });
    await rds.modifyDBProxyTargetGroup({
      ...proxy,
      TargetGroupName: "default",
      ConnectionPoolConfig: { MaxConnectionsPercent: 60 },
    });
    expect((await rds.describeDBProxyTargetGroups(proxy)).TargetGroups).toMatchObject([
      { ConnectionPoolConfig: { MaxIdleConnectionsPercent: 30 } },
    ]);
    const target = { ...proxy, DBInstanceIdentifiers: ["ledger"] };
    await rds.registerDBProxyTargets(target);
    await refused(rds.registerDBProxyTargets(target), "DBProxyTargetAlreadyRegisteredFault");
    expect(ids().slice(1)).toEqual([
      "Proxy pool",
      "ProxyEndpoint pool/reads",
      "ProxyTarget pool/default/RDS_INSTANCE/ledger",
    ]);
    await rds.deleteDBProxy(proxy);
    expect(ids()).toHaveLength(1);
  });

  test("green takes the name at switchover", async () => {
    const { rds, instance, readInstance, names } = setUp();
    const blue = await instance();
    const request = { BlueGreenDeploymentName: "up", Source: blue.DBInstanceArn, TargetEngineVersion: "8.4.5" };
    const { BlueGreenDeploymentIdentifier } = (await rds.createBlueGreenDeployment(request)).BlueGreenDeployment!;
    await refused(rds.createBlueGreenDeployment(request), "BlueGreenDeploymentAlreadyExistsFault");
    await rds.switchoverBlueGreenDeployment({ BlueGreenDeploymentIdentifier });
    expect((await rds.describeBlueGreenDeployments({})).BlueGreenDeployments).toMatchObject([
      { Status: "SWITCHOVER_COMPLETED", Source: `${blue.DBInstanceArn}-old1`, Target: blue.DBInstanceArn },
    ]);
    expect((await readInstance()).EngineVersion).toBe("8.4.5");
    expect((await readInstance("ledger-old1")).DbiResourceId).toBe(blue.DbiResourceId);
    await rds.deleteBlueGreenDeployment({ BlueGreenDeploymentIdentifier });
    await rds.deleteDBInstance({ DBInstanceIdentifier: "ledger-old1", SkipFinalSnapshot: true });
    expect(names()).toEqual(["Instance ledger"]);
  });

  test("hooks make the changes that AWS makes by itself", async () => {
    const { account, instance, readInstance } = setUp();
    await instance({ MultiAZ: true, MaxAllocatedStorage: 500 });
    const hooks = aws.rds({ account });
    hooks.upgradeMinorVersion("ledger", "8.0.43");
    hooks.autoscaleStorage("ledger", 400);
    hooks.failOver("ledger");
    expect(await readInstance()).toMatchObject({
      EngineVersion: "8.0.43",
      AllocatedStorage: 400,
      Iops: 12000,
      AvailabilityZone: "us-east-1b",
    });
    expect(() => hooks.autoscaleStorage("ledger", 501)).toThrow(/cannot autoscale/);
  });
});
