import type * as sdk from "@aws-sdk/client-rds";
import type { Checked, Mend } from "@hawser/stand-in";
import { clusterHost } from "./cluster-view.ts";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { list, withShorthands } from "./listing.ts";
import type { Cluster, RdsState } from "./state.ts";
import { randomId, statusOr, type Stored } from "./store.ts";
import { withTagList } from "./tag-list.ts";

export interface ClusterEndpoint extends Stored {
  cluster: Cluster;
  resourceId: string;
  routing: Pick<sdk.DBClusterEndpoint, "CustomEndpointType" | "StaticMembers" | "ExcludedMembers">;
}

type Change = Checked<sdk.ModifyDBClusterEndpointMessage, "DBClusterEndpointIdentifier">;

function view(rds: RdsState, endpoint: ClusterEndpoint): sdk.DBClusterEndpoint {
  return {
    ...endpoint.routing,
    DBClusterEndpointIdentifier: endpoint.name,
    DBClusterEndpointArn: rds.clusterEndpoints.arn(endpoint),
    DBClusterEndpointResourceIdentifier: endpoint.resourceId,
    DBClusterIdentifier: endpoint.cluster.name,
    Endpoint: clusterHost(rds, endpoint.name, "custom-"),
    EndpointType: "CUSTOM",
    Status: statusOr(endpoint),
  };
}

function routing(
  rds: RdsState,
  cluster: Cluster,
  input: Change,
  current: ClusterEndpoint["routing"] = {},
): ClusterEndpoint["routing"] {
  const type = input.EndpointType?.toUpperCase() ?? current.CustomEndpointType;
  if (type !== "READER" && type !== "ANY") throw invalidValue("A custom endpoint's type is READER or ANY.");
  const { StaticMembers = [], ExcludedMembers = [] } = (input.StaticMembers ?? input.ExcludedMembers) ? input : current;
  if (StaticMembers.length > 0 && ExcludedMembers.length > 0)
    throw invalidCombination("Give static or excluded members, not both.");
  const member = (name: string): string => {
    if (rds.instance(name).cluster !== cluster) throw invalidValue(`${name} is not a member of ${cluster.name}.`);
    return name.toLowerCase();
  };
  return {
    CustomEndpointType: type,
    StaticMembers: StaticMembers.map(member).sort(),
    ExcludedMembers: ExcludedMembers.map(member).sort(),
  };
}

/** An unknown name gives an empty list, and every cluster's own two endpoints are listed too. */
function describe(rds: RdsState, input: sdk.DescribeDBClusterEndpointsMessage): sdk.DBClusterEndpointMessage {
  const builtIn = rds.clusters.all().flatMap((cluster) =>
    Object.entries({ WRITER: "", READER: "ro-" }).map(
      ([EndpointType, role]): sdk.DBClusterEndpoint & Pick<Stored, "lag"> => ({
        lag: cluster.lag,
        EndpointType,
        DBClusterIdentifier: cluster.name,
        Endpoint: clusterHost(rds, cluster.name, role),
        Status: statusOr(cluster),
      }),
    ),
  );
  const custom = rds.clusterEndpoints.all().map((each) => ({ lag: each.lag, ...view(rds, each) }));
  const { DBClusterIdentifier: cluster, DBClusterEndpointIdentifier: name } = input;
  const { items, next } = list(
    [...builtIn, ...custom].filter((each) => !cluster || each.DBClusterIdentifier === cluster.toLowerCase()),
    ({ Endpoint = "" }) => Endpoint,
    withShorthands(input, { "db-cluster-endpoint-id": name }),
    {
      "db-cluster-endpoint-id": (each) => [each.DBClusterEndpointIdentifier],
      "db-cluster-endpoint-type": (each) => [each.EndpointType?.toLowerCase()],
      "db-cluster-endpoint-custom-type": (each) => [each.CustomEndpointType?.toLowerCase()],
      "db-cluster-endpoint-status": (each) => [each.Status],
    },
  );
  return { DBClusterEndpoints: items, Marker: next };
}

export const clusterEndpointMends: Record<string, Mend<RdsState>> = {
  CreateDBClusterEndpoint: (
    rds,
    input: Change & Checked<sdk.CreateDBClusterEndpointMessage, "DBClusterIdentifier">,
  ) => {
    const cluster = rds.runningCluster(input.DBClusterIdentifier);
    const endpoint = rds.clusterEndpoints.add({
      name: checkedIdentifier(input.DBClusterEndpointIdentifier),
      cluster,
      resourceId: randomId("cluster-endpoint", 26),
      routing: routing(rds, cluster, input),
      tags: withTagList({}, input.Tags),
    });
    return view(rds, rds.clusterEndpoints.begin(endpoint, "creating", "instanceCreating"));
  },
  DescribeDBClusterEndpoints: describe,
  ModifyDBClusterEndpoint: (rds, input: Change) => {
    const endpoint = rds.clusterEndpoints.idle(input.DBClusterEndpointIdentifier);
    endpoint.routing = routing(rds, endpoint.cluster, input, endpoint.routing);
    return view(rds, rds.clusterEndpoints.begin(endpoint, "modifying", "instanceModifying"));
  },
  DeleteDBClusterEndpoint: (rds, input: Change) =>
    view(rds, rds.clusterEndpoints.beginDeleting(rds.clusterEndpoints.idle(input.DBClusterEndpointIdentifier))),
};
