import { byIds, createOnly, defineKind, exact, nameAsIdentifier, nameOrArn } from "@hawser/binding";
import type { CapacityProviderTypes } from "../../../generated/capacity-provider.types.ts";
import { onlyMissingMeansAbsent } from "../../failures.ts";
import family from "../../family.ts";
import { keepUnsetSettings, sameGroup } from "./auto-scaling.ts";
import * as hooks from "./hooks.ts";
import { unsetAtZero } from "./zeros.ts";

export default defineKind<CapacityProviderTypes>(family, "CapacityProvider", {
  externalName: nameAsIdentifier("name", { sentAs: ["capacityProvider", "capacityProviders"] }),
  timeouts: { update: 10 },
  create: "CreateCapacityProvider",
  read: "DescribeCapacityProviders",
  readWith: { include: ["TAGS"] },
  bulk: byIds("capacityProviders", 10),
  update: "UpdateCapacityProvider",
  delete: "DeleteCapacityProvider",
  uses: ["ListClusters", "DescribeClusters"],
  states: {
    member: "status",
    creating: ["PROVISIONING"],
    ready: ["ACTIVE"],
    deleting: ["DEPROVISIONING"],
    gone: ["INACTIVE"],
  },
  fields: {
    ...unsetAtZero,
    id: { read: "capacityProviderArn" },
    arn: { read: "capacityProviderArn" },
    cluster: { update: createOnly, same: nameOrArn },
    autoScalingGroupProvider: { adjust: keepUnsetSettings, remove: "keep" },
    "autoScalingGroupProvider.autoScalingGroupArn": { update: createOnly, same: exact(sameGroup) },
    "autoScalingGroupProvider.managedScaling.instanceWarmupPeriod": { default: 0 },
    managedInstancesProvider: { remove: "keep" },
    "managedInstancesProvider.instanceLaunchTemplate.capacityOptionType": { update: createOnly },
  },
  hooks: {
    confirmAbsent: onlyMissingMeansAbsent,
    state: hooks.stateOfLastChange,
    notices: hooks.failedChange,
    beforeUpdate: hooks.withinItsCluster,
    beforeDelete: hooks.deleteOnceDetached,
    deleteFailed: ({ updateStatus }) => updateStatus === "DELETE_FAILED",
  },
});
