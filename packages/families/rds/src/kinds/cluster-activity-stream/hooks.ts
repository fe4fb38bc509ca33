import type { ResourceContext } from "@hawser/binding";
import { type Fields, InProgress, Refusal } from "@hawser/runtime";
import type { ClusterActivityStreamTypes as Types } from "../../../generated/cluster-activity-stream.types.ts";

/** A cluster that reports no status at all has no stream either. */
export const reportsStream = (cluster: Types["resource"]): boolean => cluster.ActivityStreamStatus !== undefined;

/** AWS would also start an instance's stream, which this kind could then neither see nor stop. */
export function requireCluster(parameters: Types["parameters"]): Types["parameters"] {
  if (parameters.resourceArn?.split(":")[5] === "cluster") return parameters;
  throw new Refusal("resourceArn must be the ARN of a cluster");
}

export function waitUntilStarted({ resource }: ResourceContext<Types>): Fields {
  if (resource.ActivityStreamStatus === "starting") throw new InProgress("the stream to start, so that it can stop");
  return {};
}
