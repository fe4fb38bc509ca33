import type { Resource, Tags } from "@hawser/stand-in";
import { streamStatus } from "./activity-streams.ts";
import { viewTargets } from "./proxy-targets.ts";
import type { RoleAssociation } from "./roles.ts";
import type { RdsState } from "./state.ts";

function resource(kind: Resource["kind"], { name, tags }: { name: string; tags: Tags }, id = name): Resource {
  return { service: "rds", kind, id, name, tags };
}

function association(kind: Resource["kind"], { owner, RoleArn }: RoleAssociation): Resource {
  return resource(kind, {
    name: `${"name" in owner ? owner.name : owner.settings.DBInstanceIdentifier},${RoleArn}`,
    tags: {},
  });
}

/** Each resource's id is its external name. */
export function inventory(rds: RdsState): Resource[] {
  const named = [
    ["Cluster", rds.clusters],
    ["ClusterEndpoint", rds.clusterEndpoints],
    ["ClusterParameterGroup", rds.clusterParameterGroups],
    ["ClusterSnapshot", rds.clusterSnapshots],
    ["EventSubscription", rds.subscriptions],
    ["GlobalCluster", rds.globalClusters],
    ["OptionGroup", rds.optionGroups],
    ["ParameterGroup", rds.parameterGroups],
    ["Proxy", rds.proxies],
  ] as const;
  return [
    ...rds
      .instances()
      .map(({ cluster, resourceId, settings: { DBInstanceIdentifier: name }, tags }) =>
        cluster ? resource("ClusterInstance", { name, tags }) : resource("Instance", { name, tags }, resourceId),
      ),
    ...[...rds.subnetGroups.values()].map((group) => resource("SubnetGroup", group)),
    ...named.flatMap(([kind, store]) => store.all().map((each) => resource(kind, each))),
    ...rds.snapshots.all().map((each) => resource(each.copyOf ? "DBSnapshotCopy" : "Snapshot", each)),
    ...rds.clusterRoles.all().map((each) => association("ClusterRoleAssociation", each)),
    ...rds.instanceRoles.all().map((each) => association("InstanceRoleAssociation", each)),
    ...rds.clusters
      .all()
      .filter((each) => streamStatus(each) !== "stopped")
      .map((each) => resource("ClusterActivityStream", { name: each.name, tags: {} }, rds.clusters.arn(each))),
    ...rds.replicatedBackups
      .all()
      .filter(({ retained }) => !retained)
      .map((each) =>
        resource(
          "DBInstanceAutomatedBackupsReplication",
          { name: each.source.settings.DBInstanceIdentifier, tags: each.tags },
          rds.replicatedBackups.arn(each),
        ),
      ),
    ...rds.proxyEndpoints.all().map((each) => resource("ProxyEndpoint", each, `${each.proxy.name}/${each.name}`)),
    ...rds.proxyTargets.all().map((each) => {
      const { Type = "", RdsResourceId: name = "" } = viewTargets(rds, each)[0] ?? {};
      return resource("ProxyTarget", { name, tags: {} }, `${each.proxy.name}/default/${Type}/${name}`);
    }),
  ];
}
