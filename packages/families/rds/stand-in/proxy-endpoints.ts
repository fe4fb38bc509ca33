import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, type Mend } from "@hawser/stand-in";
import { checkedIdentifier, invalidValue } from "./errors.ts";
import { list } from "./listing.ts";
import { type Proxy, proxyHost, proxyNetwork } from "./proxies.ts";
import type { RdsState } from "./state.ts";
import { randomId, statusOr, type Stored } from "./store.ts";
import { withTagList } from "./tag-list.ts";

export interface ProxyEndpoint extends Stored {
  proxy: Proxy;
  settings: sdk.DBProxyEndpoint;
}

interface Named {
  DBProxyEndpointName: string;
}

function view(rds: RdsState, endpoint: ProxyEndpoint): sdk.DBProxyEndpoint {
  const { name, proxy, settings } = endpoint;
  return {
    ...settings,
    DBProxyEndpointName: name,
    DBProxyEndpointArn: rds.proxyEndpoints.arn(endpoint),
    DBProxyName: proxy.name,
    CreatedDate: endpoint.created,
    Endpoint: proxyHost(rds, settings.IsDefault ? proxy.name : `${name}.endpoint`),
    Status: statusOr(endpoint) as sdk.DBProxyEndpointStatus,
  };
}

function defaultEndpoint(proxy: Proxy): ProxyEndpoint {
  return {
    ...proxy,
    name: "default",
    proxy,
    settings: { ...proxyNetwork(proxy.settings), IsDefault: true, TargetRole: "READ_WRITE" },
  };
}

function describe(rds: RdsState, input: sdk.DescribeDBProxyEndpointsRequest): sdk.DescribeDBProxyEndpointsResponse {
  const { DBProxyName: proxyName, DBProxyEndpointName: name } = input;
  const proxies = proxyName ? [rds.proxies.find(proxyName, "read")] : rds.proxies.all();
  const candidates = name
    ? [rds.proxyEndpoints.find(name, "read")]
    : [...proxies.map(defaultEndpoint), ...rds.proxyEndpoints.all()];
  const matching = candidates.filter(({ proxy }) => proxies.includes(proxy));
  if (name && matching.length === 0)
    throw new AwsError("DBProxyEndpointNotFoundFault", `${name} belongs to another proxy.`);
  const { items, next } = list(matching, (each) => `${each.proxy.name}/${each.name}`, input, {});
  return { DBProxyEndpoints: items.map((each) => view(rds, each)), Marker: next };
}

export const proxyEndpointMends: Record<string, Mend<RdsState>> = {
  CreateDBProxyEndpoint: (rds, input: sdk.CreateDBProxyEndpointRequest & Named) => {
    const { DBProxyName = "", TargetRole = "READ_WRITE" } = input;
    if (!["READ_WRITE", "READ_ONLY"].includes(TargetRole)) throw invalidValue(`Invalid target role: ${TargetRole}`);
    const endpoint = rds.proxyEndpoints.add({
      name: checkedIdentifier(input.DBProxyEndpointName),
      arnId: randomId("prx-endpoint"),
      proxy: rds.proxies.idle(DBProxyName),
      settings: { ...proxyNetwork(input), IsDefault: false, TargetRole },
      tags: withTagList({}, input.Tags),
    });
    return { DBProxyEndpoint: view(rds, rds.proxyEndpoints.begin(endpoint, "creating", "instanceCreating")) };
  },
  DescribeDBProxyEndpoints: describe,
  ModifyDBProxyEndpoint: (rds, input: sdk.ModifyDBProxyEndpointRequest & Named) => {
    const endpoint = rds.proxyEndpoints.idle(input.DBProxyEndpointName);
    const name = checkedIdentifier(input.NewDBProxyEndpointName ?? endpoint.name);
    if (name !== endpoint.name) rds.proxyEndpoints.requireFree(name);
    endpoint.name = name;
    if (input.VpcSecurityGroupIds?.length) endpoint.settings.VpcSecurityGroupIds = input.VpcSecurityGroupIds.toSorted();
    return { DBProxyEndpoint: view(rds, rds.proxyEndpoints.begin(endpoint, "modifying", "instanceModifying")) };
  },
  DeleteDBProxyEndpoint: (rds, input: Named) => ({
    DBProxyEndpoint: view(rds, rds.proxyEndpoints.beginDeleting(rds.proxyEndpoints.find(input.DBProxyEndpointName))),
  }),
};
