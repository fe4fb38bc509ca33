// Proxies never reach moto, which wants their subnets to exist in its own EC2.
import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, given, type Mend, pick, type Tags } from "@hawser/stand-in";
import { checkedIdentifier, invalidValue } from "./errors.ts";
import { defaultSecurityGroups } from "./settings.ts";
import type { RdsState } from "./state.ts";
import { randomId, statusOr, type Stored } from "./store.ts";
import { defaultVpc } from "./subnet-groups.ts";
import { withTagList } from "./tag-list.ts";

export interface Proxy extends Stored {
  settings: sdk.DBProxy;
  /** The default target group, which is the only one. */
  group: { id: string; pool: sdk.ConnectionPoolConfiguration; tags: Tags };
}

interface Named {
  DBProxyName: string;
}

const changeable = ["Auth", "DebugLogging", "DefaultAuthScheme", "IdleClientTimeout", "RequireTLS", "RoleArn"] as const;

const passwordTypes: Record<string, sdk.ClientPasswordAuthType | undefined> = {
  MYSQL: "MYSQL_CACHING_SHA2_PASSWORD",
  POSTGRESQL: "POSTGRES_SCRAM_SHA_256",
  SQLSERVER: "SQL_SERVER_AUTHENTICATION",
};

export function proxyHost({ scope }: RdsState, label: string): string {
  return `${label}.proxy-c${scope.account.id}.${scope.region}.rds.amazonaws.com`;
}

export function proxyNetwork(
  input: Pick<sdk.DBProxy, "VpcSubnetIds" | "VpcSecurityGroupIds" | "EndpointNetworkType">,
): typeof input & { VpcId: string } {
  const VpcSubnetIds = [...new Set(input.VpcSubnetIds)].sort();
  if (VpcSubnetIds.length < 2) throw new AwsError("InvalidSubnet", "A proxy needs subnets in two zones.");
  return {
    VpcId: defaultVpc,
    VpcSubnetIds,
    VpcSecurityGroupIds: input.VpcSecurityGroupIds?.length
      ? input.VpcSecurityGroupIds.toSorted()
      : defaultSecurityGroups,
    EndpointNetworkType: input.EndpointNetworkType ?? "IPV4",
  };
}

function checked(settings: sdk.DBProxy): sdk.DBProxy {
  const { Auth = [], EngineFamily = "", IdleClientTimeout = 1800, DefaultAuthScheme = "NONE" } = settings;
  const ClientPasswordAuthType = passwordTypes[EngineFamily];
  if (ClientPasswordAuthType === undefined) throw invalidValue(`Invalid engine family: ${EngineFamily}`);
  if (IdleClientTimeout < 1 || IdleClientTimeout > 28_800)
    throw invalidValue("IdleClientTimeout must be from 1 to 28800.");
  if (Auth.length === 0 && DefaultAuthScheme === "NONE")
    throw invalidValue("A proxy needs Auth or a DefaultAuthScheme.");
  return {
    DebugLogging: false,
    RequireTLS: false,
    TargetConnectionNetworkType: "IPV4",
    ...settings,
    DefaultAuthScheme,
    IdleClientTimeout,
    Auth: Auth.map((entry) => ({ AuthScheme: "SECRETS", IAMAuth: "DISABLED", ClientPasswordAuthType, ...entry })),
    UpdatedDate: new Date(),
  };
}

function view(rds: RdsState, proxy: Proxy): sdk.DBProxy {
  return {
    ...proxy.settings,
    // AWS does not keep the order given.
    Auth: proxy.settings.Auth?.toReversed(),
    DBProxyName: proxy.name,
    DBProxyArn: rds.proxies.arn(proxy),
    CreatedDate: proxy.created,
    Endpoint: proxyHost(rds, proxy.name),
    Status: statusOr(proxy) as sdk.DBProxyStatus,
  };
}

export const proxyMends: Record<string, Mend<RdsState>> = {
  CreateDBProxy: (rds, input: sdk.CreateDBProxyRequest & Named) => {
    const proxy = rds.proxies.add({
      name: checkedIdentifier(input.DBProxyName),
      arnId: randomId("prx"),
      settings: checked({
        ...pick(input, [...changeable, "EngineFamily", "TargetConnectionNetworkType"]),
        ...proxyNetwork(input),
      }),
      group: { id: randomId("prx-tg"), pool: {}, tags: {} },
      tags: withTagList({}, input.Tags),
    });
    return { DBProxy: view(rds, rds.proxies.begin(proxy, "creating", "instanceCreating")) };
  },
  DescribeDBProxies: (rds, input: sdk.DescribeDBProxiesRequest) => {
    const { items, next } = rds.proxies.page(input.DBProxyName, input);
    return { DBProxies: items.map((proxy) => view(rds, proxy)), Marker: next };
  },
  ModifyDBProxy: (rds, input: sdk.ModifyDBProxyRequest & Named) => {
    const proxy = rds.proxies.idle(input.DBProxyName);
    const name = checkedIdentifier(input.NewDBProxyName ?? proxy.name);
    if (name !== proxy.name) rds.proxies.requireFree(name);
    const VpcSecurityGroupIds = input.SecurityGroups?.length ? input.SecurityGroups.toSorted() : undefined;
    proxy.settings = checked({ ...proxy.settings, ...pick(input, changeable), ...given({ VpcSecurityGroupIds }) });
    proxy.name = name;
    return { DBProxy: view(rds, rds.proxies.begin(proxy, "modifying", "instanceModifying")) };
  },
  DeleteDBProxy: (rds, input: Named) => {
    const proxy = rds.proxies.beginDeleting(rds.proxies.find(input.DBProxyName));
    for (const dependents of [rds.proxyEndpoints, rds.proxyTargets])
      dependents.removeWhere((each) => each.proxy === proxy);
    return { DBProxy: view(rds, proxy) };
  },
};
