import {
  anyCase,
  byListing,
  createOnly,
  defineKind,
  inherited,
  nameAsIdentifier,
  versionReached,
  writeOnly,
} from "@hawser/binding";
import type { GlobalClusterTypes } from "../../../generated/global-cluster.types.ts";
import family from "../../family.ts";
import { detachMembers, upgradeEngine } from "./hooks.ts";

const fromSource = { fromCluster: inherited };

export default defineKind<GlobalClusterTypes>(family, "GlobalCluster", {
  externalName: nameAsIdentifier("GlobalClusterIdentifier"),
  incarnation: "GlobalClusterResourceId",
  global: true,
  protectedWhen: ({ deletionProtection }) => deletionProtection === true,
  timeouts: { create: 30, update: 90, delete: 30 },
  create: {
    empty: { operation: "CreateGlobalCluster" },
    fromCluster: { operation: "CreateGlobalCluster", when: "sourceDbClusterIdentifier" },
  },
  read: "DescribeGlobalClusters",
  bulk: byListing(),
  update: "ModifyGlobalCluster",
  delete: "DeleteGlobalCluster",
  uses: ["DescribeDBClusters", "ModifyDBCluster", "RemoveFromGlobalCluster"],
  notFound: ["GlobalClusterNotFoundFault"],
  states: { member: "Status", creating: ["creating"], ready: ["available"], deleting: ["deleting"] },
  fields: {
    sourceDbClusterIdentifier: { read: writeOnly, update: createOnly },
    arn: { read: "GlobalClusterArn" },
    engineVersionActual: { read: "EngineVersion" },
    engine: { byPath: fromSource, update: createOnly, default: "aurora", same: anyCase },
    engineVersion: { byPath: fromSource, update: upgradeEngine, same: versionReached, lateInit: false },
    deletionProtection: { remove: "keep", zero: "notOnCreate", neededForReady: true },
    storageEncrypted: { byPath: fromSource, update: createOnly, zero: "notOnCreate" },
    databaseName: { byPath: fromSource, update: createOnly },
    engineLifecycleSupport: { update: createOnly },
    forceDestroy: { steers: "Whether deleting the global cluster detaches its members, which then stand alone." },
  },
  hooks: { connection: ({ endpoint }) => ({ endpoint }), beforeDelete: detachMembers },
});
