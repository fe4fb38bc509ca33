/** What clusters and global clusters do. */
import { Tenant } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import {
  cluster,
  edited,
  expectQuiet,
  globalCluster,
  member,
  operationsSince,
  PASSWORD,
  secondary,
  sent,
  shows,
  start,
  world,
} from "./support.ts";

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
    await tenant.orphan(db);
    const [adopted] = await tenant.launch(
      cluster({ ...copied, dbClusterParameterGroupName: "default.aurora-postgresql15" }),
    );
    await expectQuiet(tenant, adopted);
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
      ...{ username: "owner", password: PASSWORD },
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
