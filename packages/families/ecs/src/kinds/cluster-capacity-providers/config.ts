import { defineKind, nameOrArn, settingOf } from "@hawser/binding";
import type { ClusterCapacityProvidersTypes } from "../../../generated/cluster-capacity-providers.types.ts";
import { onlyMissingMeansAbsent } from "../../failures.ts";
import family from "../../family.ts";
import { detachAll, readLiveCluster } from "./hooks.ts";

export default defineKind<ClusterCapacityProvidersTypes>(family, "ClusterCapacityProviders", {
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
  fields: {
    clusterName: { sdk: "cluster", same: nameOrArn },
    capacityProviders: { default: [], same: nameOrArn, together: "providers" },
    defaultCapacityProviderStrategy: { default: [], together: "providers" },
    "defaultCapacityProviderStrategy.capacityProvider": { same: nameOrArn },
  },
  hooks: { read: readLiveCluster, confirmAbsent: onlyMissingMeansAbsent, beforeDelete: detachAll },
});
