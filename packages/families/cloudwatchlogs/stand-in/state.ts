import type * as sdk from "@aws-sdk/client-cloudwatch-logs";
import { AwsError, type Context, type Inventory, type Mends } from "@hawser/stand-in";

/** What moto does not keep of a log group. It goes with the group. */
export interface GroupState {
  settings: Pick<sdk.LogGroup, "logGroupClass" | "deletionProtectionEnabled" | "kmsKeyId">;
  metricFilters: Map<string | undefined, sdk.MetricFilter>;
  subscriptionFilters: Map<string | undefined, sdk.SubscriptionFilter>;
  policy?: sdk.ResourcePolicy | undefined;
}

export class State {
  readonly groups = new Map<string | undefined, GroupState>();
  /** By type and name. */
  readonly accountPolicies = new Map<string, sdk.AccountPolicy>();
  readonly definitions = new Map<string | undefined, sdk.QueryDefinition>();
}

export type LogsContext = Context<sdk.CloudWatchLogs, State>;
export type LogsInventory = Inventory<sdk.CloudWatchLogs, State>;
export type LogsMends = Mends<sdk.CloudWatchLogs, State>;

export const invalid = (message: string): AwsError => new AwsError("InvalidParameterException", message);

export const missing = (what: string): AwsError =>
  new AwsError("ResourceNotFoundException", `The specified ${what} does not exist.`);

export function groupOf({ state }: LogsContext, nameOrArn: string | undefined): GroupState {
  const group = state.groups.get(nameOrArn?.split(":log-group:").pop());
  if (!group) throw missing("log group");
  return group;
}

export function parsed(document = ""): unknown {
  try {
    return JSON.parse(document);
  } catch {
    throw invalid("The policy is not JSON.");
  }
}
