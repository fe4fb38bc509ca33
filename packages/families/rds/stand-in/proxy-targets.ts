import type * as sdk from "@aws-sdk/client-rds";
import { arnIn, AwsError, type Mend } from "@hawser/stand-in";
import { invalidCombination, invalidValue } from "./errors.ts";
import { instanceArn, instanceHost } from "./instance-view.ts";
import { list } from "./listing.ts";
import type { Proxy } from "./proxies.ts";
import { type Cluster, type Instance, type RdsState, requireAvailable } from "./state.ts";
import type { Purpose, Stored } from "./store.ts";

export interface ProxyTarget extends Stored {
  proxy: Proxy;
  database: Cluster | Instance;
}

type Named = Pick<sdk.DescribeDBProxyTargetsRequest, "DBProxyName" | "TargetGroupName">;

function proxyOfGroup(
  rds: RdsState,
  { DBProxyName = "", TargetGroupName = "default" }: Named,
  purpose: Purpose,
): Proxy {
  const proxy = rds.proxies.find(DBProxyName, purpose);
  if (TargetGroupName !== "default")
    throw new AwsError("DBProxyTargetGroupNotFoundFault", `${TargetGroupName} not found.`);
  if (purpose === "write" && proxy.operation?.status === "deleting")
    throw rds.proxies.wrongState("The proxy is being deleted.");
  return proxy;
}

export function targetGroupArn(rds: RdsState, { group }: Proxy): string {
  return arnIn(rds.scope, "rds", `target-group:${group.id}`);
}

function poolOf({ group: { pool }, settings }: Proxy): sdk.ConnectionPoolConfigurationInfo {
  const sqlServer = settings.EngineFamily === "SQLSERVER";
  const { MaxConnectionsPercent = sqlServer ? 10 : 100 } = pool;
  return {
    ConnectionBorrowTimeout: 120,
    MaxConnectionsPercent,
    MaxIdleConnectionsPercent: Math.floor(MaxConnectionsPercent / 2),
    SessionPinningFilters: [],
    ...pool,
  };
}

function viewGroup(rds: RdsState, proxy: Proxy): sdk.DBProxyTargetGroup {
  return {
    DBProxyName: proxy.name,
    TargetGroupName: "default",
    TargetGroupArn: targetGroupArn(rds, proxy),
    IsDefault: true,
    Status: "available",
    ConnectionPoolConfig: poolOf(proxy),
    CreatedDate: proxy.created,
    UpdatedDate: proxy.settings.UpdatedDate,
  };
}

function modifyGroup(rds: RdsState, input: sdk.ModifyDBProxyTargetGroupRequest): sdk.ModifyDBProxyTargetGroupResponse {
  const proxy = proxyOfGroup(rds, input, "write");
  if (input.NewName !== undefined) throw invalidValue("The default target group cannot be renamed.");
  const group = { ...proxy.group, pool: { ...proxy.group.pool, ...input.ConnectionPoolConfig } };
  const {
    MaxConnectionsPercent: most = 0,
    MaxIdleConnectionsPercent: idle = 0,
    ConnectionBorrowTimeout: timeout = 0,
  } = poolOf({ ...proxy, group });
  if (most < 1 || most > 100 || idle < 0 || idle > most || timeout < 0 || timeout > 3600)
    throw invalidValue("A pool setting is out of range.");
  proxy.group = group;
  return { DBProxyTargetGroup: viewGroup(rds, proxy) };
}

/** A cluster is listed first, and then each of its members. */
export function viewTargets(rds: RdsState, { database }: ProxyTarget): sdk.DBProxyTarget[] {
  const ofInstance = (instance: Instance): sdk.DBProxyTarget => ({
    Type: "RDS_INSTANCE",
    RdsResourceId: instance.settings.DBInstanceIdentifier,
    TargetArn: instanceArn(rds.scope, instance),
    Endpoint: instanceHost(rds.scope, instance),
    Port: instance.settings.Port,
    TrackedClusterId: instance.cluster?.name,
    Role:
      instance.cluster === undefined || rds.membersOf(instance.cluster)[0] === instance ? "READ_WRITE" : "READ_ONLY",
    TargetHealth: { State: "AVAILABLE" },
  });
  if (!("name" in database)) return [ofInstance(database)];
  return [
    { Type: "TRACKED_CLUSTER", RdsResourceId: database.name, Port: database.settings.Port },
    ...rds.membersOf(database).map(ofInstance),
  ];
}

function namedDatabase(rds: RdsState, input: sdk.RegisterDBProxyTargetsRequest): Cluster | Instance {
  const { DBInstanceIdentifiers: instances = [], DBClusterIdentifiers: clusters = [] } = input;
  const [name, ...surplus] = [...instances, ...clusters];
  if (name === undefined || surplus.length > 0) throw invalidCombination("Name exactly one instance or cluster.");
  return instances.length > 0 ? rds.instance(name) : rds.clusters.find(name);
}

function register(rds: RdsState, input: sdk.RegisterDBProxyTargetsRequest): sdk.RegisterDBProxyTargetsResponse {
  const proxy = proxyOfGroup(rds, input, "write");
  const database = namedDatabase(rds, input);
  const name = `${proxy.group.id}/${database.resourceId}`;
  rds.proxyTargets.requireFree(name);
  if ("name" in database) rds.runningCluster(database.name);
  else if (database.cluster === undefined) requireAvailable(database);
  else throw invalidValue("Register the cluster rather than a member.");
  const family = /postgres|sqlserver|oracle|db2/.exec(database.settings.Engine)?.[0] ?? "mysql";
  if (!proxy.settings.EngineFamily?.toLowerCase().startsWith(family))
    throw invalidValue("The database is not of the proxy's engine family.");
  if (rds.proxyTargets.all().some((each) => each.proxy === proxy))
    throw invalidValue("A target group holds only one database.");
  return { DBProxyTargets: viewTargets(rds, rds.proxyTargets.add({ name, proxy, database, tags: {} })) };
}

export const proxyTargetMends: Record<string, Mend<RdsState>> = {
  DescribeDBProxyTargetGroups: (rds, input: Named) => ({
    TargetGroups: [viewGroup(rds, proxyOfGroup(rds, input, "read"))],
  }),
  ModifyDBProxyTargetGroup: modifyGroup,
  RegisterDBProxyTargets: register,
  DescribeDBProxyTargets: (rds, input: sdk.DescribeDBProxyTargetsRequest) => {
    const proxy = proxyOfGroup(rds, input, "read");
    const targets = rds.proxyTargets
      .all()
      .filter((each) => each.proxy === proxy)
      .flatMap((each) => viewTargets(rds, each).map((target) => ({ ...target, lag: each.lag })));
    const { items, next } = list(targets, ({ Type = "", RdsResourceId = "" }) => `${Type}/${RdsResourceId}`, input, {});
    return { Targets: items, Marker: next };
  },
  DeregisterDBProxyTargets: (rds, input: sdk.DeregisterDBProxyTargetsRequest) => {
    const proxy = proxyOfGroup(rds, input, "write");
    const [name = ""] = [...(input.DBInstanceIdentifiers ?? []), ...(input.DBClusterIdentifiers ?? [])];
    const target = rds.proxyTargets
      .all()
      .find((each) => each.proxy === proxy && viewTargets(rds, each)[0]?.RdsResourceId === name.toLowerCase());
    if (target === undefined) throw new AwsError("DBProxyTargetNotFoundFault", `${name} is not a target of the proxy.`);
    rds.proxyTargets.remove(target);
    return {};
  },
};
