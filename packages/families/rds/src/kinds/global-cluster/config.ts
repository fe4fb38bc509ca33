import {
  anyCase,
  arnOf,
  byListing,
  createOnly,
  defineKind,
  nameAsIdentifier,
  versionReached,
  writeOnly,
} from "@hawser/binding";
import type { GlobalClusterTypes } from "../../../generated/global-cluster.types.ts";
import family from "../../family.ts";
import { detachMembers, upgradeEngine } from "./hooks.ts";

export default defineKind<GlobalClusterTypes>(family, "GlobalCluster", {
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
  fields: {
    sourceDbClusterIdentifier: { ref: arnOf("Cluster"), read: writeOnly, update: createOnly },
    arn: { read: "GlobalClusterArn" },
    engineVersionActual: { read: "EngineVersion" },
    engine: { update: createOnly, default: "aurora", same: anyCase },
    engineVersion: { update: upgradeEngine, same: versionReached, lateInit: false },
    deletionProtection: { remove: "keep", zero: "notOnCreate", neededForReady: true },
    storageEncrypted: { update: createOnly, zero: "notOnCreate" },
    databaseName: { update: createOnly },
    engineLifecycleSupport: { update: createOnly },
    forceDestroy: { steers: "Whether deleting the global cluster detaches its members, which then stand alone." },
  },
  hooks: { connection: ({ endpoint }) => ({ endpoint }), beforeDelete: detachMembers },
});
