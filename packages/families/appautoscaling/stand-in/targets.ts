/** moto has no tags, lacks several services, pages wrongly and keeps a removed target's dependents, so targets are kept here. */
import { randomBytes } from "node:crypto";
import { AwsError, page, withoutTags, withTags } from "@hawser/stand-in";
import {
  invalid,
  type Key,
  type ScalingContext,
  type ScalingMends,
  type Target,
  targetAt,
  targetsAt,
} from "./state.ts";

const PAGES = { least: 1, most: 50, usual: 50, errorCode: "ValidationException" };
const RUNNING = {
  DynamicScalingInSuspended: false,
  DynamicScalingOutSuspended: false,
  ScheduledScalingSuspended: false,
};

/** moto knows whether an ECS service exists, and which dimensions go with a table or an index. */
async function checkResource(
  { moto }: ScalingContext,
  { ServiceNamespace, ResourceId, ScalableDimension }: Key,
): Promise<void> {
  if (ServiceNamespace !== "ecs" && ServiceNamespace !== "dynamodb") return;
  await moto.registerScalableTarget({ ServiceNamespace, ResourceId, ScalableDimension }).catch((error: unknown) => {
    // A sandbox's files may scale a service that is made elsewhere, so one in an unknown cluster is taken to exist.
    if (!(error instanceof Error && error.name === "ClusterNotFoundException")) throw error;
  });
}

function tagged({ state }: ScalingContext, arn: string | undefined): Target {
  const target = [...state.targets].find(({ shown }) => shown.ScalableTargetARN === arn);
  if (!target) throw new AwsError("ResourceNotFoundException", "No scalable target has that ARN.");
  return target;
}

export const targetMends: ScalingMends = {
  async RegisterScalableTarget({ Tags, RoleARN, SuspendedState, ...input }, context) {
    const [old] = targetsAt(context, input);
    if (old && Tags) throw invalid("The scalable target that you tried to tag already exists.");
    const { MinCapacity, MaxCapacity } = { ...old?.shown, ...input };
    if (MinCapacity === undefined || MaxCapacity === undefined) throw invalid("A new target needs both capacities.");
    if (MinCapacity > MaxCapacity) throw invalid("The maximum capacity is below the minimum.");
    if (!old) await checkResource(context, input);
    const service = `${input.ServiceNamespace ?? ""}.application-autoscaling.amazonaws.com`;
    const linkedRole = `arn:${context.partition}:iam::${context.account}:role/aws-service-role/${service}/AWSServiceRoleForApplicationAutoScaling`;
    const shown = {
      CreationTime: new Date(),
      ScalableTargetARN: context.arn(`scalable-target/${randomBytes(18).toString("hex")}`),
      ...old?.shown,
      ...{ ...input, MinCapacity, MaxCapacity },
      // Only EMR has no linked role. For the others, AWS ignores the role that it is given.
      RoleARN:
        input.ServiceNamespace === "elasticmapreduce" ? (RoleARN ?? old?.shown.RoleARN ?? linkedRole) : linkedRole,
      SuspendedState: { ...RUNNING, ...old?.shown.SuspendedState, ...SuspendedState },
    };
    if (old) old.shown = shown;
    else context.state.targets.add({ shown, tags: withTags({}, Tags, "ValidationException"), policies: new Map() });
    return { ScalableTargetARN: shown.ScalableTargetARN };
  },
  DescribeScalableTargets({ ResourceIds, NextToken: token, MaxResults: size, ...key }, context) {
    const all = targetsAt(context, key)
      .map(({ shown }) => shown)
      .filter(({ ResourceId = "" }) => ResourceIds?.includes(ResourceId) ?? true);
    const { items, next } = page(all, ({ ScalableTargetARN = "" }) => ScalableTargetARN, PAGES, { token, size });
    return { ScalableTargets: items, NextToken: next };
  },
  async DeregisterScalableTarget(key, context) {
    context.state.targets.delete(targetAt(context, key));
    for (const { ScheduledActionName } of await context.all("DescribeScheduledActions", "ScheduledActions", key))
      await context.moto.deleteScheduledAction({ ...key, ScheduledActionName });
    return {};
  },
  ListTagsForResource: ({ ResourceARN }, context) => ({ Tags: tagged(context, ResourceARN).tags }),
  TagResource({ ResourceARN, Tags }, context) {
    const target = tagged(context, ResourceARN);
    target.tags = withTags(target.tags, Tags, "ValidationException");
    return {};
  },
  UntagResource({ ResourceARN, TagKeys = [] }, context) {
    const target = tagged(context, ResourceARN);
    target.tags = withoutTags(target.tags, TagKeys);
    return {};
  },
};
