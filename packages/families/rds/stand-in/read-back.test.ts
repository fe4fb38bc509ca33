import { expect, test } from "vitest";
import { databases, ledger } from "./test/databases.ts";

test("a boolean parameter is stored as 1 or 0, and a string as it was given", async () => {
  const { rds } = databases();
  const group = { DBParameterGroupName: "tuned" };
  await rds.createDBParameterGroup({ ...group, DBParameterGroupFamily: "postgres17", Description: "d" });
  const values = { log_duration: "on", log_lock_waits: "FALSE", log_checkpoints: "true", synchronous_commit: "off" };
  await rds.modifyDBParameterGroup({
    ...group,
    Parameters: Object.entries(values).map(([ParameterName, ParameterValue]) => ({
      ParameterName,
      ParameterValue,
      ApplyMethod: "immediate",
    })),
  });
  // log_checkpoints has been set to its default.
  expect((await rds.describeDBParameters({ ...group, Source: "user" })).Parameters).toMatchObject([
    { ParameterName: "log_duration", ParameterValue: "1", DataType: "boolean" },
    { ParameterName: "log_lock_waits", ParameterValue: "0", DataType: "boolean" },
    { ParameterName: "synchronous_commit", ParameterValue: "off", DataType: "string" },
  ]);
});

test("a cluster upgrades by itself only while all its members do", async () => {
  const { createCluster, addMember, modifyCluster, readCluster, modify } = databases();
  await createCluster();
  await addMember("a");
  await addMember("b", { AutoMinorVersionUpgrade: false });
  await modifyCluster({ AutoMinorVersionUpgrade: true });
  expect((await readCluster()).AutoMinorVersionUpgrade).toBe(false);
  await modify({ DBInstanceIdentifier: "b", AutoMinorVersionUpgrade: true });
  expect((await readCluster()).AutoMinorVersionUpgrade).toBe(true);
});

test("the hours of a window are padded", async () => {
  const { create, read, createCluster, readCluster } = databases();
  const windows = { PreferredBackupWindow: "7:00-8:00", PreferredMaintenanceWindow: "Mon:9:05-Mon:10:05" };
  await create(windows);
  await createCluster(windows);
  const padded = { PreferredBackupWindow: "07:00-08:00", PreferredMaintenanceWindow: "mon:09:05-mon:10:05" };
  expect([await read(), await readCluster()]).toMatchObject([padded, padded]);
});

test("an instance reports its lifecycle support and when its certificate ends", async () => {
  const { create, read } = databases();
  await create();
  const { EngineLifecycleSupport, CertificateDetails, InstanceCreateTime } = await read();
  expect(EngineLifecycleSupport).toBe("open-source-rds-extended-support");
  expect(CertificateDetails!.ValidTill!.getTime()).toBeGreaterThan(InstanceCreateTime!.getTime());
});

test("every copy of a snapshot names its source, and one from another region starts pending", async () => {
  const { create, rds, rdsIn, hold } = databases();
  await create();
  const { DBSnapshot } = await rds.createDBSnapshot({ ...ledger, DBSnapshotIdentifier: "nightly" });
  const source = { SourceDBSnapshotIdentifier: DBSnapshot!.DBSnapshotArn };
  hold("snapshotCreating");
  const copy = async (region: string) =>
    (await rdsIn(region).copyDBSnapshot({ ...source, TargetDBSnapshotIdentifier: "copy" })).DBSnapshot;
  expect(await copy("us-east-1")).toMatchObject({ ...source, Status: "creating" });
  expect(await copy("us-west-2")).toMatchObject({ ...source, Status: "pending" });
});
