import { kind, nameOrArn, ref, settingOf } from "@hawser/binding";
import type { ClusterCapacityProvidersTypes } from "../../../generated/cluster-capacity-providers.types.ts";
import { onlyMissingMeansAbsent } from "../../failures.ts";
import { detachAll, readLiveCluster } from "./hooks.ts";

export default kind<ClusterCapacityProvidersTypes>("ClusterCapacityProviders", {
  terraform: "aws_ecs_cluster_capacity_providers",
  externalName: settingOf("clusterName"),
  timeouts: { create: 10, update: 10, delete: 10 },
  create: "PutClusterCapacityProviders",
  read: "DescribeClusters",
  readWith: { include: ["ATTACHMENTS"] },
  item: "clusters.0",
  update: "PutClusterCapacityProviders",
  delete: "PutClusterCapacityProviders",
  notFound: ["ClusterNotFoundException"],
  // A cluster that never had attachments reports no status for them.
  states: { member: "attachmentsStatus", ready: ["", "UPDATE_COMPLETE"], failed: ["UPDATE_FAILED"] },
  references: { clusterName: ref("Cluster") },
  together: [["capacityProviders", "defaultCapacityProviderStrategy"]],
  fields: {
    clusterName: { sdk: "cluster", same: nameOrArn },
    capacityProviders: { default: [], same: nameOrArn },
    defaultCapacityProviderStrategy: { default: [] },
    "defaultCapacityProviderStrategy.capacityProvider": { same: nameOrArn },
  },
  hooks: { read: readLiveCluster, confirmAbsent: onlyMissingMeansAbsent, beforeDelete: detachAll },
});
