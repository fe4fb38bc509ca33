import { byIds, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { TargetTypes } from "../../../generated/target.types.ts";
import family from "../../family.ts";
import { deleteEffects } from "./dependents.ts";
import { movedBounds, readWithMovers, sameUnlessMoved } from "./moved-bounds.ts";

const running = {
  dynamicScalingInSuspended: false,
  dynamicScalingOutSuspended: false,
  scheduledScalingSuspended: false,
};

export default defineKind<TargetTypes>(family, "Target", {
  externalName: identifierFromProvider("ResourceId", {
    within: ["serviceNamespace", "scalableDimension"],
    uniqueBy: "resourceId",
    sentAs: ["ResourceIds"],
  }),
  // The create overwrites a target that exists unless it has tags, so the token also protects a stranger's.
  token: "tag",
  incarnation: "CreationTime",
  createdAt: "CreationTime",
  create: "RegisterScalableTarget",
  read: "DescribeScalableTargets",
  pickFrom: "ScalableTargets",
  bulk: byIds("ResourceIds", 50),
  update: "RegisterScalableTarget",
  delete: "DeregisterScalableTarget",
  uses: ["DescribeScalingPolicies", "DescribeScheduledActions"],
  waitsOn: [
    { code: "ValidationException", message: /Unable to assume IAM role/, for: "its role to be usable" },
    { code: "ValidationException", message: /(doesn't|does not) exist/, for: "the resource that it scales" },
  ],
  fields: {
    arn: { read: "ScalableTargetARN" },
    resourceId: { update: createOnly },
    minCapacity: { same: sameUnlessMoved("minCapacity"), sendWith: ["maxCapacity"] },
    maxCapacity: { same: sameUnlessMoved("maxCapacity"), sendWith: ["minCapacity"] },
    // For most services AWS puts its own linked role in place of the one that it is given.
    roleArn: { alteredByAws: true, lateInit: false },
    // A copy would make a passing suspension last.
    suspendedState: { remove: { clearTo: running }, lateInit: false },
    "suspendedState.dynamicScalingInSuspended": { default: false },
    "suspendedState.dynamicScalingOutSuspended": { default: false },
    "suspendedState.scheduledScalingSuspended": { default: false },
    tags: {
      frozen: ({ resource }) =>
        resource.ScalableTargetARN ? undefined : "the target is from before March 2023, and has no ARN to be tagged by",
    },
  },
  hooks: { read: readWithMovers, notices: movedBounds, deleteEffects },
});
