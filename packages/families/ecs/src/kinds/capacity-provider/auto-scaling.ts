/** A capacity provider that is backed by an Auto Scaling group. */
import type { UpdateContext } from "@hawser/binding";
import { asFields, asText } from "@hawser/runtime";
import type { CapacityProviderTypes } from "../../../generated/capacity-provider.types.ts";

/** ECS takes a group's name too, and reports its ARN. A name may hold slashes. */
export function sameGroup(want: unknown, have: unknown): boolean {
  const [wanted, live] = [asText(want) ?? "", asText(have) ?? ""];
  return wanted === live || live.endsWith(`:autoScalingGroupName/${wanted}`);
}

/** A setting that an update leaves out may get its default, so those that the spec leaves unset go as they are. */
export function keepUnsetSettings({ request, resource, want }: UpdateContext<CapacityProviderTypes>): void {
  if (!resource.autoScalingGroupProvider) return;
  const { managedDraining, managedScaling, managedTerminationProtection } = resource.autoScalingGroupProvider;
  const group = asFields(request.autoScalingGroupProvider);
  group.managedDraining ??= managedDraining;
  group.managedTerminationProtection ??= managedTerminationProtection;
  if (!managedScaling) return;
  const sent = asFields(group.managedScaling);
  // The warm-up's default of 0 is for a create.
  if (want.autoScalingGroupProvider?.managedScaling?.instanceWarmupPeriod === undefined)
    delete sent.instanceWarmupPeriod;
  group.managedScaling = { ...managedScaling, ...sent };
}
