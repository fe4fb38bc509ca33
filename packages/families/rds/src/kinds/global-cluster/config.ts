import { anyCase, arnOf, byListing, kind, nameAsIdentifier, versionReached } from "@hawser/binding";
import type { GlobalClusterTypes } from "../../../generated/global-cluster.types.ts";
import { detachMembers, upgradeEngine } from "./hooks.ts";

export default kind<GlobalClusterTypes>("GlobalCluster", {
  terraform: "aws_rds_global_cluster",
  omit: ["globalClusterIdentifier"],
  externalName: nameAsIdentifier("GlobalClusterIdentifier"),
  incarnation: "GlobalClusterResourceId",
  global: true,
  protectedWhen: ({ deletionProtection }) => deletionProtection === true,
  timeouts: { create: 30, update: 90, delete: 30 },
  create: {
    empty: { operation: "CreateGlobalCluster" },
    fromCluster: {
      operation: "CreateGlobalCluster",
      when: "sourceDbClusterIdentifier",
      inherits: ["databaseName", "engine", "engineVersion", "storageEncrypted"],
    },
  },
  read: "DescribeGlobalClusters",
  bulk: byListing(),
  update: "ModifyGlobalCluster",
  delete: "DeleteGlobalCluster",
  uses: ["DescribeDBClusters", "ModifyDBCluster", "RemoveFromGlobalCluster"],
  notFound: ["GlobalClusterNotFoundFault"],
  states: { member: "Status", creating: ["creating"], ready: ["available"], deleting: ["deleting"] },
  references: { sourceDbClusterIdentifier: arnOf("Cluster") },
  createOnly: ["databaseName", "engine", "engineLifecycleSupport", "sourceDbClusterIdentifier", "storageEncrypted"],
  writeOnly: ["sourceDbClusterIdentifier"],
  changesByItself: ["engineVersion"],
  neededForReady: ["deletionProtection"],
  steering: { forceDestroy: "Whether deleting the global cluster detaches its members, which then stand alone." },
  fields: {
    arn: { read: "GlobalClusterArn" },
    engineVersionActual: { read: "EngineVersion" },
    engine: { default: "aurora", same: anyCase },
    engineVersion: { same: versionReached, update: upgradeEngine },
    deletionProtection: { remove: "keep", zero: "notOnCreate" },
    storageEncrypted: { zero: "notOnCreate" },
  },
  hooks: { connection: ({ endpoint }) => ({ endpoint }), beforeDelete: detachMembers },
});
