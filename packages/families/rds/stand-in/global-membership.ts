// A global cluster is stored in the region that made it, and found from every region.
import type { CreateGlobalClusterMessage } from "@aws-sdk/client-rds";
import { AwsError, type Checked } from "@hawser/stand-in";
import type { ClusterSettings } from "./cluster-settings.ts";
import { invalidCombination } from "./errors.ts";
import type { Cluster, RdsState } from "./state.ts";
import type { Purpose, Stored } from "./store.ts";

export interface GlobalCluster extends Stored {
  home: RdsState;
  resourceId: string;
  settings: Checked<
    Pick<
      CreateGlobalClusterMessage,
      "DatabaseName" | "DeletionProtection" | "Engine" | "EngineLifecycleSupport" | "EngineVersion" | "StorageEncrypted"
    >,
    "Engine" | "EngineVersion"
  >;
  /** The writer comes first. */
  members: { home: RdsState; cluster: Cluster }[];
}

export function allGlobalClusters(rds: RdsState): GlobalCluster[] {
  return rds.everywhere().flatMap(({ globalClusters }) => globalClusters.all());
}

export function findGlobalCluster(rds: RdsState, nameOrArn: string, purpose: Purpose = "write"): GlobalCluster {
  const name = nameOrArn.replace(/^arn:.*:global-cluster:/, "");
  const home = rds.everywhere().find(({ globalClusters }) => globalClusters.get(name)) ?? rds;
  return home.globalClusters.find(name, purpose);
}

export function globalClusterOf(rds: RdsState, cluster: Cluster): GlobalCluster | undefined {
  return allGlobalClusters(rds).find(({ members }) => members.some((member) => member.cluster === cluster));
}

/** Minor upgrades are made on the members, so the writer has the last word. */
export function globalVersion({ members: [writer], settings }: GlobalCluster): string {
  writer?.home.clusters.all();
  return (writer?.cluster.settings ?? settings).EngineVersion;
}

export function checkJoining(rds: RdsState, global: GlobalCluster, settings: ClusterSettings): void {
  if (global.operation !== undefined) {
    throw new AwsError("InvalidGlobalClusterStateFault", `The global cluster is ${global.operation.status}.`);
  }
  const shared = { ...global.settings, EngineVersion: globalVersion(global) };
  const differing = (["Engine", "EngineVersion", "StorageEncrypted"] as const).find(
    (name) => settings[name] !== shared[name],
  );
  if (differing !== undefined) throw invalidCombination(`${differing} differs from the global cluster's.`);
  if (global.members.some(({ home }) => home === rds))
    throw invalidCombination("The global cluster already has a member in this region.");
}
