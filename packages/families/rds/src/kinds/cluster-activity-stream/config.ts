import { anyCase, arnOf, kind, ref, sameKmsKey, templatedIdentifier } from "@hawser/binding";
import type { ClusterActivityStreamTypes } from "../../../generated/cluster-activity-stream.types.ts";
import * as hooks from "./hooks.ts";

export default kind<ClusterActivityStreamTypes>("ClusterActivityStream", {
  terraform: "aws_rds_cluster_activity_stream",
  externalName: templatedIdentifier("{resourceArn}"),
  timeouts: { create: 30, delete: 30 },
  create: "StartActivityStream",
  read: "DescribeDBClusters",
  item: "DBClusters.0",
  delete: "StopActivityStream",
  notFound: ["DBClusterNotFoundFault"],
  states: {
    member: "ActivityStreamStatus",
    creating: ["starting"],
    ready: ["started"],
    deleting: ["stopping"],
    gone: ["stopped"],
  },
  references: { kmsKeyId: ref("kms/Key"), resourceArn: arnOf("Cluster") },
  createOnly: ["engineNativeAuditFieldsIncluded", "kmsKeyId", "mode"],
  writeOnly: ["engineNativeAuditFieldsIncluded"],
  fields: {
    resourceArn: { sdk: "DBClusterIdentifier", same: anyCase },
    engineNativeAuditFieldsIncluded: { default: false },
    kinesisStreamName: { read: "ActivityStreamKinesisStreamName" },
    kmsKeyId: { read: "ActivityStreamKmsKeyId", same: sameKmsKey },
    mode: { read: "ActivityStreamMode" },
  },
  hooks: {
    isItem: hooks.reportsStream,
    beforeCreate: hooks.requireCluster,
    create: hooks.startAtOnce,
    beforeDelete: hooks.stopAtOnce,
  },
});
