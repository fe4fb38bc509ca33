import { byIds, defineKind, nameAsIdentifier, nameOrOpaqueArn, sameKmsKey } from "@hawser/binding";
import type { ClusterTypes } from "../../../generated/cluster.types.ts";
import { onlyMissingMeansAbsent } from "../../failures.ts";
import family from "../../family.ts";

export default defineKind<ClusterTypes>(family, "Cluster", {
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
  fields: {
    id: { read: "clusterArn" },
    arn: { read: "clusterArn" },
    setting: { sdk: "settings", remove: { clearTo: [{ name: "containerInsights", value: "disabled" }] } },
    configuration: { remove: { clearTo: {} }, neededForReady: true },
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
