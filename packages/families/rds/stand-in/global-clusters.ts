import type * as sdk from "@aws-sdk/client-rds";
import { type Checked, type Mend, partitionOf, pick } from "@hawser/stand-in";
import { beginApplying } from "./cluster-modify.ts";
import { fullVersion, isAurora, majorVersion, upgradedVersion } from "./engines.ts";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import {
  allGlobalClusters,
  findGlobalCluster,
  type GlobalCluster,
  globalClusterOf,
  globalVersion,
} from "./global-membership.ts";
import { list } from "./listing.ts";
import type { RdsState } from "./state.ts";
import { randomId, statusOr } from "./store.ts";
import { tagList, withTagList } from "./tag-list.ts";

interface Named {
  GlobalClusterIdentifier: string;
}
type Result = sdk.CreateGlobalClusterResult;

const fromSource = ["DatabaseName", "Engine", "EngineVersion", "StorageEncrypted"] as const;

export function globalArnPrefix({ scope }: RdsState): string {
  return `arn:${partitionOf(scope.region)}:rds::${scope.account.id}:global-cluster:`;
}

function memberArns({ members }: GlobalCluster): string[] {
  return members.map(({ home, cluster }) => home.clusters.arn(cluster));
}

function view(global: GlobalCluster): sdk.GlobalCluster {
  const EngineVersion = globalVersion(global);
  const arns = memberArns(global);
  return {
    ...global.settings,
    EngineVersion,
    GlobalClusterIdentifier: global.name,
    GlobalClusterArn: globalArnPrefix(global.home) + global.name,
    GlobalClusterResourceId: global.resourceId,
    Endpoint: `${global.name}.global-g${global.home.scope.account.id}.global.rds.amazonaws.com`,
    Status: statusOr(global),
    GlobalClusterMembers: global.members.map(({ cluster }, index) => ({
      DBClusterArn: arns[index],
      IsWriter: index === 0,
      Readers: index === 0 ? arns.slice(1) : [],
      GlobalWriteForwardingStatus: index > 0 && cluster.settings.EnableGlobalWriteForwarding ? "enabled" : "disabled",
    })),
    TagList: tagList(global.tags),
  };
}

function freeName(rds: RdsState, name: string): string {
  for (const { globalClusters } of rds.everywhere()) globalClusters.requireFree(name);
  return checkedIdentifier(name);
}

function create(rds: RdsState, input: sdk.CreateGlobalClusterMessage & Named): Result {
  const name = freeName(rds, input.GlobalClusterIdentifier);
  const { SourceDBClusterIdentifier: arn } = input;
  const members = [];
  if (arn) {
    if (!arn.startsWith("arn:")) throw invalidValue("SourceDBClusterIdentifier must be an ARN.");
    const surplus = fromSource.find((member) => input[member] !== undefined);
    if (surplus !== undefined) throw invalidCombination(`${surplus} comes from the source cluster.`);
    const home = rds.homeOf(arn);
    const cluster = home.runningCluster(arn);
    if (globalClusterOf(rds, cluster) !== undefined)
      throw home.clusters.wrongState("The cluster is already in a global cluster.");
    members.push({ home, cluster });
  }
  const chosen = pick<Partial<GlobalCluster["settings"]>, (typeof fromSource)[number]>(
    members[0]?.cluster.settings ?? input,
    fromSource,
  );
  const { Engine = "" } = chosen;
  if (!isAurora(Engine)) throw invalidValue("A global cluster needs an Aurora engine.");
  const global = rds.globalClusters.add({
    name,
    home: rds,
    resourceId: randomId("cluster"),
    members,
    tags: withTagList({}, input.Tags),
    settings: {
      DeletionProtection: input.DeletionProtection ?? false,
      EngineLifecycleSupport: input.EngineLifecycleSupport ?? "open-source-rds-extended-support",
      StorageEncrypted: false,
      ...chosen,
      Engine,
      EngineVersion: fullVersion(Engine, chosen.EngineVersion),
    },
  });
  return { GlobalCluster: view(rds.globalClusters.begin(global, "creating", "instanceCreating")) };
}

function modify(rds: RdsState, input: sdk.ModifyGlobalClusterMessage & Named): Result {
  const { home, name, settings } = findGlobalCluster(rds, input.GlobalClusterIdentifier);
  const global = home.globalClusters.idle(name);
  const { NewGlobalClusterIdentifier: newName = name } = input;
  const wantedName = newName.toLowerCase() === name ? name : freeName(rds, newName);
  const current = globalVersion(global);
  const EngineVersion = upgradedVersion(
    settings.Engine,
    current,
    input.EngineVersion ?? current,
    input.AllowMajorVersionUpgrade === true,
  );
  if (EngineVersion !== current) {
    if (majorVersion(settings.Engine, EngineVersion) === majorVersion(settings.Engine, current)) {
      // On these words Terraform upgrades the members one by one.
      throw invalidValue("This call only supports Major Version Upgrades.");
    }
    for (const member of global.members) member.home.runningCluster(member.cluster.name);
    for (const member of global.members) beginApplying(member.home, member.cluster, { EngineVersion });
    home.globalClusters.begin(global, "upgrading", "instanceModifying");
  }
  global.name = wantedName;
  global.settings = { ...settings, ...pick(input, ["DeletionProtection"]), EngineVersion };
  return { GlobalCluster: view(global) };
}

function removeMember(
  rds: RdsState,
  input: Checked<sdk.RemoveFromGlobalClusterMessage, "DbClusterIdentifier"> & Named,
): Result {
  const global = findGlobalCluster(rds, input.GlobalClusterIdentifier);
  const index = memberArns(global).indexOf(input.DbClusterIdentifier);
  const member = global.members[index];
  // Terraform takes these words to mean that the cluster has left already.
  if (member === undefined)
    throw invalidValue(`${input.DbClusterIdentifier} is not found in global cluster ${global.name}.`);
  if (index === 0 && global.members.length > 1)
    throw rds.globalClusters.wrongState("The writer can leave only after the other members.");
  global.settings.EngineVersion = globalVersion(global);
  global.members.splice(index, 1);
  member.cluster.replicationSource = undefined;
  if (index > 0 && member.cluster.operation === undefined)
    member.home.clusters.begin(member.cluster, "promoting", "instanceModifying");
  return { GlobalCluster: view(global) };
}

export const globalClusterMends: Record<string, Mend<RdsState>> = {
  CreateGlobalCluster: create,
  ModifyGlobalCluster: modify,
  RemoveFromGlobalCluster: removeMember,
  DescribeGlobalClusters: (rds, input: sdk.DescribeGlobalClustersMessage): sdk.GlobalClustersMessage => {
    const { GlobalClusterIdentifier: name } = input;
    const { items, next } = list(
      name ? [findGlobalCluster(rds, name, "read")] : allGlobalClusters(rds),
      (each) => each.name,
      input,
      {
        "db-cluster-id": (global) => [...memberArns(global), ...global.members.map(({ cluster }) => cluster.name)],
        region: ({ members }) => members.map(({ home }) => home.scope.region),
      },
    );
    return { GlobalClusters: items.map(view), Marker: next };
  },
  DeleteGlobalCluster: (rds, input: Named): Result => {
    const global = findGlobalCluster(rds, input.GlobalClusterIdentifier);
    if (global.settings.DeletionProtection) throw invalidCombination("The global cluster has deletion protection.");
    if (global.members.length > 0) throw rds.globalClusters.wrongState(`${global.name} is not empty.`);
    return { GlobalCluster: view(global.home.globalClusters.beginDeleting(global)) };
  },
};
