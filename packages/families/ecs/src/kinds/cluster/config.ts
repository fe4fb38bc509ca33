import { byIds, kind, nameAsIdentifier, nameOrOpaqueArn, sameKmsKey } from "@hawser/binding";
import type { ClusterTypes } from "../../../generated/cluster.types.ts";
import { onlyMissingMeansAbsent } from "../../failures.ts";

export default kind<ClusterTypes>("Cluster", {
  terraform: "aws_ecs_cluster",
  versions: ["v1beta1", "v1beta2"],
  externalName: nameAsIdentifier("clusterName", { sentAs: ["cluster", "clusters"] }),
  timeouts: { create: 10, update: 10, delete: 10 },
  create: "CreateCluster",
  read: "DescribeClusters",
  readWith: { include: ["TAGS", "SETTINGS", "CONFIGURATIONS"] },
  bulk: byIds("clusters", 100),
  update: "UpdateCluster",
  delete: "DeleteCluster",
  notFound: ["ClusterNotFoundException"],
  states: {
    member: "status",
    creating: ["PROVISIONING"],
    ready: ["ACTIVE"],
    failed: ["FAILED"],
    deleting: ["DEPROVISIONING"],
    gone: ["INACTIVE"],
  },
  omit: ["name"],
  neededForReady: ["configuration"],
  fields: {
    id: { read: "clusterArn" },
    arn: { read: "clusterArn" },
    setting: { sdk: "settings", remove: { clearTo: [{ name: "containerInsights", value: "disabled" }] } },
    configuration: { remove: { clearTo: {} } },
    "configuration.executeCommandConfiguration.kmsKeyId": { same: sameKmsKey },
    "configuration.executeCommandConfiguration.logConfiguration.s3BucketEncryptionEnabled": {
      sdk: "s3EncryptionEnabled",
    },
    "configuration.managedStorageConfiguration.kmsKeyId": { same: sameKmsKey },
    "configuration.managedStorageConfiguration.fargateEphemeralStorageKmsKeyId": { same: sameKmsKey },
    serviceConnectDefaults: { remove: { clearTo: { namespace: "" } } },
    "serviceConnectDefaults.namespace": { same: nameOrOpaqueArn },
  },
  hooks: { confirmAbsent: onlyMissingMeansAbsent },
});
