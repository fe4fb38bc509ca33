import type {
  CreateDBClusterMessage,
  CreateDBInstanceMessage,
  ModifyDBClusterMessage,
  ModifyDBInstanceMessage,
} from "@aws-sdk/client-rds";
import { clients, newAccount } from "./stand-in.ts";

const credentials = { MasterUsername: "root", MasterUserPassword: "first-password" };
export const ledger = { DBInstanceIdentifier: "ledger" };
export const orders = { DBClusterIdentifier: "orders" };
export const small = { DBInstanceClass: "db.t3.micro" };
export const ledgerMembers = { ...ledger, ...small, ...credentials, Engine: "postgres", AllocatedStorage: 100 };

/** A new account, with short ways to make, change and read the instance `ledger` and the cluster `orders`. */
export function databases() {
  const world = newAccount();
  const { rds, account } = world;
  const Engine = "aurora-postgresql";
  return {
    ...world,
    rdsIn: (region: string) => clients({ accessKeyId: `TEST${account}` }, region).rds,
    create: async (members: Partial<CreateDBInstanceMessage> = {}) =>
      (await rds.createDBInstance({ ...ledgerMembers, ...members })).DBInstance!,
    modify: async (members: Partial<ModifyDBInstanceMessage>) =>
      (await rds.modifyDBInstance({ ...ledger, ApplyImmediately: true, ...members })).DBInstance!,
    read: async (DBInstanceIdentifier = "ledger") =>
      (await rds.describeDBInstances({ DBInstanceIdentifier })).DBInstances![0]!,
    createCluster: (members: Partial<CreateDBClusterMessage> = {}) =>
      rds.createDBCluster({ ...orders, ...credentials, Engine, ...members }),
    addMember: (DBInstanceIdentifier: string, members: Partial<CreateDBInstanceMessage> = {}) =>
      rds.createDBInstance({ ...orders, ...small, Engine, DBInstanceIdentifier, ...members }),
    modifyCluster: async (members: Partial<ModifyDBClusterMessage>) =>
      (await rds.modifyDBCluster({ ...orders, ApplyImmediately: true, ...members })).DBCluster!,
    readCluster: async () => (await rds.describeDBClusters(orders)).DBClusters![0]!,
  };
}
