/** The policies and scheduled actions of a target, whoever made them. */
import type { ScalingPolicy, ScheduledAction } from "@aws-sdk/client-application-auto-scaling";
import type { ResourceContext } from "@hawser/binding";
import type { DeleteEffects } from "@hawser/runtime";
import type { TargetTypes as Types } from "../../../generated/target.types.ts";

type Target = Types["resource"];

function keyOf(target: Target): Pick<Target, "ServiceNamespace" | "ResourceId" | "ScalableDimension"> {
  const { ServiceNamespace, ResourceId, ScalableDimension } = target;
  return { ServiceNamespace, ResourceId, ScalableDimension };
}

export const policiesOf = ({ list, resource }: ResourceContext<Types>): Promise<ScalingPolicy[]> =>
  list("DescribeScalingPolicies", "ScalingPolicies", keyOf(resource));

export const actionsOf = ({ list, resource }: ResourceContext<Types>): Promise<ScheduledAction[]> =>
  list("DescribeScheduledActions", "ScheduledActions", keyOf(resource));

export async function deleteEffects(context: ResourceContext<Types>): Promise<DeleteEffects> {
  const names = [
    ...(await policiesOf(context)).map(({ PolicyName = "" }) => `policy ${PolicyName}`),
    ...(await actionsOf(context)).map(({ ScheduledActionName = "" }) => `scheduled action ${ScheduledActionName}`),
  ];
  return { remarks: names.length > 0 ? [`these are deleted with it, whoever made them: ${names.join(", ")}`] : [] };
}
