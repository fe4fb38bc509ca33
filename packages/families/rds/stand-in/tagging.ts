import type { AddTagsToResourceMessage, RemoveTagsFromResourceMessage } from "@aws-sdk/client-rds";
import { arnIn, AwsError, type Checked, leaveToMoto, type Mend, type Tags, withoutTags } from "@hawser/stand-in";
import { invalidValue } from "./errors.ts";
import { globalArnPrefix } from "./global-clusters.ts";
import { findGlobalCluster } from "./global-membership.ts";
import { targetGroupArn } from "./proxy-targets.ts";
import type { RdsState } from "./state.ts";
import { findSubnetGroup } from "./group-use.ts";
import { tagList, withTagList } from "./tag-list.ts";

function findTagged(rds: RdsState, arn: string, purpose: "read" | "write"): { tags: Tags } | undefined {
  if (arn.startsWith(globalArnPrefix(rds))) return findGlobalCluster(rds, arn, purpose);
  const prefix = arnIn(rds.scope, "rds", "");
  if (!arn.startsWith(prefix)) throw invalidValue(`${arn} is not an RDS resource in this account and region.`);
  const [type, name = ""] = arn.slice(prefix.length).split(":");
  if (type === "db") return rds.instance(name, purpose);
  if (type === "subgrp") return findSubnetGroup(rds, name, purpose);
  if (type === "target-group") {
    const proxy = rds.proxies.all().find((each) => targetGroupArn(rds, each) === arn);
    if (proxy === undefined) throw new AwsError("DBProxyTargetGroupNotFoundFault", `${arn} not found.`);
    return proxy.group;
  }
  const stores = [
    rds.clusters,
    rds.clusterEndpoints,
    rds.clusterParameterGroups,
    rds.clusterSnapshots,
    rds.deployments,
    rds.optionGroups,
    rds.parameterGroups,
    rds.proxies,
    rds.proxyEndpoints,
    rds.replicatedBackups,
    rds.snapshots,
    rds.subscriptions,
  ];
  return stores.find(({ kind }) => kind.arnType === type)?.find(arn, purpose);
}

export const tagMends: Record<string, Mend<RdsState>> = {
  ListTagsForResource: (rds, input: { ResourceName: string }) => {
    const resource = findTagged(rds, input.ResourceName, "read");
    return resource === undefined ? leaveToMoto : { TagList: tagList(resource.tags) };
  },
  AddTagsToResource: (rds, input: Checked<AddTagsToResourceMessage, "ResourceName">) => {
    const resource = findTagged(rds, input.ResourceName, "write");
    if (resource === undefined) return leaveToMoto;
    resource.tags = withTagList(resource.tags, input.Tags);
    return {};
  },
  RemoveTagsFromResource: (rds, input: Checked<RemoveTagsFromResourceMessage, "ResourceName" | "TagKeys">) => {
    const resource = findTagged(rds, input.ResourceName, "write");
    if (resource === undefined) return leaveToMoto;
    resource.tags = withoutTags(resource.tags, input.TagKeys);
    return {};
  },
};
