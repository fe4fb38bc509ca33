import { anyCase, createOnly, defineKind, sameKmsKey, templatedIdentifier, writeOnly } from "@hawser/binding";
import type { ClusterActivityStreamTypes } from "../../../generated/cluster-activity-stream.types.ts";
import family from "../../family.ts";
import * as hooks from "./hooks.ts";

/** Unless told otherwise, AWS starts and stops a stream in the next maintenance window. */
const AT_ONCE = { ApplyImmediately: true };

export default defineKind<ClusterActivityStreamTypes>(family, "ClusterActivityStream", {
  externalName: templatedIdentifier("{resourceArn}"),
  timeouts: { create: 30, delete: 30 },
  create: "StartActivityStream",
  createWith: AT_ONCE,
  read: "DescribeDBClusters",
  item: "DBClusters.0",
  delete: "StopActivityStream",
  deleteWith: AT_ONCE,
  notFound: ["DBClusterNotFoundFault"],
  states: {
    member: "ActivityStreamStatus",
    creating: ["starting"],
    ready: ["started"],
    deleting: ["stopping"],
    gone: ["stopped"],
  },
  fields: {
    resourceArn: { sdk: "DBClusterIdentifier", same: anyCase },
    engineNativeAuditFieldsIncluded: { read: writeOnly, update: createOnly, default: false },
    kinesisStreamName: { read: "ActivityStreamKinesisStreamName" },
    kmsKeyId: { read: "ActivityStreamKmsKeyId", update: createOnly, same: sameKmsKey },
    mode: { read: "ActivityStreamMode", update: createOnly },
  },
  hooks: {
    isItem: hooks.reportsStream,
    beforeCreate: hooks.requireCluster,
    beforeDelete: hooks.waitUntilStarted,
  },
});
