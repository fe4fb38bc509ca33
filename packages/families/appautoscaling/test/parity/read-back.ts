import { ApplicationAutoScaling, ServiceNamespace } from "@aws-sdk/client-application-auto-scaling";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const scaling = new ApplicationAutoScaling(config);
  for (const namespace of Object.values(ServiceNamespace)) {
    const { ScalableTargets = [] } = await scaling.describeScalableTargets({ ServiceNamespace: namespace });
    for (const { CreationTime, ScalableTargetARN, ...target } of ScalableTargets) {
      const { Tags } = await scaling.listTagsForResource({ ResourceARN: ScalableTargetARN });
      add("Target", { ...target, Tags });
      const { ResourceId, ScalableDimension } = target;
      const key = { ServiceNamespace: namespace, ResourceId, ScalableDimension };
      const { ScalingPolicies = [] } = await scaling.describeScalingPolicies(key);
      for (const { CreationTime, ...policy } of ScalingPolicies) add("Policy", policy);
      const { ScheduledActions = [] } = await scaling.describeScheduledActions(key);
      for (const { CreationTime, ...action } of ScheduledActions) add("ScheduledAction", action);
    }
  }
};

export default readBack;
