import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, type Mend, notImplemented, type Wait } from "@hawser/stand-in";
import { invalidValue } from "./errors.ts";
import type { Cluster, RdsState } from "./state.ts";

export interface ActivityStream {
  Mode: sdk.ActivityStreamMode | undefined;
  KmsKeyId: string | undefined;
  KinesisStreamName: string;
  stopping: boolean;
  wait: Wait;
}

export function streamStatus({ stream }: Cluster): sdk.ActivityStreamStatus {
  if (stream === undefined) return "stopped";
  if (stream.stopping) return stream.wait.isOver() ? "stopped" : "stopping";
  return stream.wait.isOver() ? "started" : "starting";
}

export function streamMembers(cluster: Cluster): sdk.DBCluster {
  const status = streamStatus(cluster);
  const stream = status === "stopped" ? undefined : cluster.stream;
  return {
    ActivityStreamStatus: status,
    ActivityStreamMode: stream?.Mode,
    ActivityStreamKmsKeyId: stream?.KmsKeyId,
    ActivityStreamKinesisStreamName: stream?.KinesisStreamName,
  };
}

function clusterWithStream(rds: RdsState, arn = "", status: sdk.ActivityStreamStatus): Cluster {
  if (arn.includes(":db:")) throw notImplemented("an instance's activity stream");
  if (!arn.startsWith("arn:")) throw new AwsError("ResourceNotFoundFault", `${arn} is not an ARN.`);
  const cluster = rds.runningCluster(arn);
  if (streamStatus(cluster) !== status)
    throw rds.clusters.wrongState(`The activity stream is ${streamStatus(cluster)}.`);
  return cluster;
}

export const activityStreamMends: Record<string, Mend<RdsState>> = {
  StartActivityStream: (rds, input: sdk.StartActivityStreamRequest): sdk.StartActivityStreamResponse => {
    const { Mode, KmsKeyId } = input;
    const cluster = clusterWithStream(rds, input.ResourceArn, "stopped");
    if (Mode !== "async" && (Mode !== "sync" || cluster.settings.Engine !== "aurora-postgresql")) {
      throw invalidValue("The mode is async or, for Aurora PostgreSQL, sync.");
    }
    const wait = rds.scope.account.clock.start("instanceModifying");
    cluster.stream = { Mode, KmsKeyId, KinesisStreamName: `aws-rds-das-${cluster.resourceId}`, stopping: false, wait };
    return { ...input, ...cluster.stream, Status: "starting" };
  },
  StopActivityStream: (rds, input: sdk.StopActivityStreamRequest): sdk.StopActivityStreamResponse => {
    const cluster = clusterWithStream(rds, input.ResourceArn, "started");
    cluster.stream &&= { ...cluster.stream, stopping: true, wait: rds.scope.account.clock.start("instanceModifying") };
    return { ...cluster.stream, Status: "stopping" };
  },
};
