import { expect, test } from "vitest";
import { databases, ledger, orders } from "./test/databases.ts";
import { aws } from "./test/stand-in.ts";

const MasterUserPassword = "second-password";
const maxConnections = {
  Parameters: [{ ParameterName: "max_connections", ParameterValue: "50", ApplyMethod: "pending-reboot" as const }],
};
const logDuration = {
  Parameters: [{ ParameterName: "log_duration", ParameterValue: "1", ApplyMethod: "immediate" as const }],
};

test("an instance's modify is first unseen, then pending, then under way, and only then does its password work", async () => {
  const { account, create, modify, read, hold } = databases();
  await create();
  const before = await read();
  const [show, start, finish] = [hold("staleReads"), hold("modifyStarting"), hold("instanceModifying")];
  const pending = {
    DBInstanceClass: "db.t3.micro",
    PendingModifiedValues: { DBInstanceClass: "db.m5.large", MasterUserPassword: "****" },
  };
  const answer = await modify({ DBInstanceClass: "db.m5.large", MasterUserPassword, DeletionProtection: true });
  expect(answer).toMatchObject({ ...pending, DBInstanceStatus: "available" });
  expect(await read()).toEqual({ ...before, LatestRestorableTime: expect.any(Date) });
  show();
  expect(await read()).toMatchObject({ ...pending, DBInstanceStatus: "available" });
  start();
  expect(await read()).toMatchObject({ ...pending, DBInstanceStatus: "modifying" });
  expect(aws.masterPassword("ledger", { account })).toBe("first-password");
  finish();
  expect(aws.masterPassword("ledger", { account })).toBe(MasterUserPassword);
  expect(await read()).toMatchObject({ DBInstanceClass: "db.m5.large", DBInstanceStatus: "available" });
});

test("a cluster's modify goes the same way, and no work is done before it starts", async () => {
  const { account, createCluster, modifyCluster, readCluster, hold } = databases();
  await createCluster();
  const [show, start] = [hold("staleReads"), hold("modifyStarting")];
  await modifyCluster({ MasterUserPassword, EngineVersion: "17.6" });
  expect((await readCluster()).PendingModifiedValues).toBeUndefined();
  show();
  expect(await readCluster()).toMatchObject({
    Status: "available",
    EngineVersion: "17.5",
    PendingModifiedValues: { EngineVersion: "17.6", MasterUserPassword: "****" },
  });
  expect(aws.masterPassword("orders", { account })).toBe("first-password");
  start();
  expect(aws.masterPassword("orders", { account })).toBe(MasterUserPassword);
  expect((await readCluster()).EngineVersion).toBe("17.6");
});

test("stopping and starting a cluster answer with the status that it had", async () => {
  const { rds, createCluster, readCluster } = databases();
  await createCluster();
  expect((await rds.stopDBCluster(orders)).DBCluster!.Status).toBe("available");
  expect((await readCluster()).Status).toBe("stopped");
  expect((await rds.startDBCluster(orders)).DBCluster!.Status).toBe("stopped");
});

test("security groups are being added and removed while the instance still says available", async () => {
  const { create, modify, read, hold } = databases();
  await create({ VpcSecurityGroupIds: ["sg-1", "sg-2"] });
  const groups = async () =>
    (await read()).VpcSecurityGroups!.map((each) => `${each.VpcSecurityGroupId} ${each.Status}`);
  const start = hold("modifyStarting");
  await modify({ VpcSecurityGroupIds: ["sg-2", "sg-3"] });
  expect((await read()).DBInstanceStatus).toBe("available");
  expect(await groups()).toEqual(["sg-1 removing", "sg-2 active", "sg-3 adding"]);
  start();
  expect(await groups()).toEqual(["sg-2 active", "sg-3 active"]);
});

test("changing or resetting a static parameter waits for a reboot, and a dynamic one does not", async () => {
  const { rds, create, read } = databases();
  const group = { DBParameterGroupName: "tuned" };
  await rds.createDBParameterGroup({ ...group, DBParameterGroupFamily: "postgres17", Description: "d" });
  await create(group);
  await create({ DBInstanceIdentifier: "other" });
  const status = async (name?: string) => (await read(name)).DBParameterGroups![0]!.ParameterApplyStatus;
  await rds.modifyDBParameterGroup({ ...group, ...logDuration });
  expect(await status()).toBe("in-sync");
  await rds.modifyDBParameterGroup({ ...group, ...maxConnections });
  expect([await status(), await status("other")]).toEqual(["pending-reboot", "in-sync"]);
  await rds.rebootDBInstance(ledger);
  expect(await status()).toBe("in-sync");
  await rds.resetDBParameterGroup({ ...group, ResetAllParameters: true });
  expect(await status()).toBe("pending-reboot");
});

test("each member waits for its own reboot after its cluster's group is swapped or edited", async () => {
  const { rds, createCluster, addMember, modifyCluster, readCluster } = databases();
  const group = { DBClusterParameterGroupName: "tuned" };
  await rds.createDBClusterParameterGroup({
    ...group,
    DBParameterGroupFamily: "aurora-postgresql17",
    Description: "d",
  });
  await createCluster();
  await addMember("a");
  await addMember("b");
  const statuses = async () =>
    (await readCluster()).DBClusterMembers!.map((each) => each.DBClusterParameterGroupStatus);
  await modifyCluster(group);
  await rds.rebootDBInstance({ DBInstanceIdentifier: "a" });
  expect(await statuses()).toEqual(["in-sync", "pending-reboot"]);
  await rds.modifyDBClusterParameterGroup({ ...group, ...maxConnections });
  expect(await statuses()).toEqual(["pending-reboot", "pending-reboot"]);
});
