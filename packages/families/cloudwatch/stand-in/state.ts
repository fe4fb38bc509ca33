import type * as sdk from "@aws-sdk/client-cloudwatch";
import { arnIn, AwsError, type Context, type Inventory, type Mends, type Tags } from "@hawser/stand-in";

export class State {
  /** What moto does not keep of each metric alarm. */
  readonly metricAlarms = new Map<string | undefined, sdk.MetricAlarm>();
  readonly compositeAlarms = new Map<string | undefined, sdk.CompositeAlarm>();
  readonly streams = new Map<string | undefined, sdk.GetMetricStreamOutput>();
  /** By ARN, for each alarm and stream that exists. */
  readonly tags = new Map<string | undefined, Tags>();
}

export type CloudWatchContext = Context<sdk.CloudWatch, State>;
export type CloudWatchInventory = Inventory<sdk.CloudWatch, State>;
export type CloudWatchMends = Mends<sdk.CloudWatch, State>;

/** The context's own `arn` goes by the signing name. */
export const arnOf = ({ scope }: CloudWatchContext, resource: string): string => arnIn(scope, "cloudwatch", resource);

export const invalid = (message: string): AwsError => new AwsError("ValidationException", message);
