import type * as sdk from "@aws-sdk/client-application-auto-scaling";
import { AwsError, type Context, type Mends, type Tags } from "@hawser/stand-in";

export interface Key {
  ServiceNamespace: sdk.ServiceNamespace | undefined;
  ResourceId?: string | undefined;
  ScalableDimension?: sdk.ScalableDimension | undefined;
}

export interface Target {
  shown: sdk.ScalableTarget;
  tags: Tags;
  policies: Map<string | undefined, sdk.ScalingPolicy>;
}

export class State {
  readonly targets = new Set<Target>();
}

export type ScalingContext = Context<sdk.ApplicationAutoScaling, State>;
export type ScalingMends = Mends<sdk.ApplicationAutoScaling, State>;

export const invalid = (message: string): AwsError => new AwsError("ValidationException", message);

export const missing = (what: string): AwsError => new AwsError("ObjectNotFoundException", `No ${what} found.`);

/** A part of the key that is left out matches any. */
export const targetsAt = ({ state }: ScalingContext, key: Key): Target[] =>
  [...state.targets].filter(({ shown }) =>
    (["ServiceNamespace", "ResourceId", "ScalableDimension"] as const).every(
      (part) => (key[part] ?? shown[part]) === shown[part],
    ),
  );

export function targetAt(context: ScalingContext, key: Key): Target {
  const [target] = targetsAt(context, key);
  if (!target) throw missing("scalable target");
  return target;
}
