import type {
  Cluster,
  ClusterField,
  ClusterServiceConnectDefaults,
  CreateClusterRequest,
  CreateClusterResponse,
  DeleteClusterRequest,
  DeleteClusterResponse,
  DescribeClustersRequest,
  DescribeClustersResponse,
  ListClustersRequest,
  ListClustersResponse,
  PutClusterCapacityProvidersRequest,
  UpdateClusterRequest,
  UpdateClusterResponse,
} from "@aws-sdk/client-ecs";
import { arnIn, AwsError, fromMoto, isVisible, page, pick, Replay } from "@hawser/stand-in";
import { effectiveValue } from "./account-settings.ts";
import { isUsedByService, plannedAssociation, providersMadeFor, requireAttached } from "./capacity-rules.ts";
import {
  checkName,
  type ClusterRecord,
  type EcsState,
  invalidParameter,
  nameIn,
  pageSizes,
  serviceStatus,
  tagList,
  withTagList,
} from "./state.ts";

function view(
  { cluster, services, tags, attaching }: ClusterRecord,
  include: ClusterField[] = ["SETTINGS", "CONFIGURATIONS", "TAGS"],
): Cluster {
  const active = [...services.values()].filter((record) => serviceStatus(record) === "ACTIVE");
  return {
    capacityProviders: [],
    defaultCapacityProviderStrategy: [],
    statistics: [],
    ...cluster,
    activeServicesCount: active.length,
    runningTasksCount: active.reduce((sum, { service }) => sum + (service.desiredCount ?? 0), 0),
    pendingTasksCount: 0,
    attachmentsStatus: attaching && (attaching.isOver() ? "UPDATE_COMPLETE" : "UPDATE_IN_PROGRESS"),
    settings: include.includes("SETTINGS") ? cluster.settings : [],
    configuration: include.includes("CONFIGURATIONS") ? cluster.configuration : undefined,
    tags: include.includes("TAGS") ? tagList(tags) : [],
  };
}

/** A namespace reads back as an ARN, and an empty one removes the default. */
function withNamespaceArn({ scope }: EcsState, cluster: Cluster): Cluster {
  const namespace = cluster.serviceConnectDefaults?.namespace;
  let serviceConnectDefaults: ClusterServiceConnectDefaults | undefined;
  if (namespace?.startsWith("arn:")) serviceConnectDefaults = { namespace };
  else if (namespace)
    serviceConnectDefaults = { namespace: arnIn(scope, "servicediscovery", `namespace/ns-${namespace}`) };
  return { ...cluster, serviceConnectDefaults };
}

export async function createCluster(
  ecs: EcsState,
  input: CreateClusterRequest,
): Promise<CreateClusterResponse | Replay<CreateClusterResponse>> {
  const { clusterName: name = "default", tags: requestedTags, ...members } = input;
  checkName(name);
  const tags = withTagList({}, requestedTags);
  const existing = ecs.clusters.get(name);
  if (existing?.cluster.status === "ACTIVE") return new Replay({ cluster: view(existing) });
  const association = plannedAssociation(ecs, name, members);
  if (!members.settings?.length) {
    members.settings = [{ name: "containerInsights", value: effectiveValue(ecs, "containerInsights") }];
  }
  const created = fromMoto((await ecs.moto.createCluster({ ...members, clusterName: name })).cluster);
  const record: ClusterRecord = {
    name,
    arn: fromMoto(created.clusterArn),
    cluster: withNamespaceArn(ecs, { ...created, ...members, ...association }),
    tags,
    services: new Map(),
    createsByToken: new Map(),
    lag: ecs.scope.account.clock.start("readLag"),
  };
  ecs.clusters.set(name, record);
  return { cluster: view(record) };
}

export function describeClusters(
  ecs: EcsState,
  { clusters = [], include = [] }: DescribeClustersRequest,
): DescribeClustersResponse {
  if (clusters.length > 100) throw invalidParameter("At most 100 clusters can be described at once.");
  const answer: Required<DescribeClustersResponse> = { clusters: [], failures: [] };
  for (const name of clusters.length === 0 ? ["default"] : clusters.map(nameIn)) {
    const record = ecs.clusters.get(name);
    if (record !== undefined && isVisible(record)) answer.clusters.push(view(record, include));
    else answer.failures.push({ arn: arnIn(ecs.scope, "ecs", `cluster/${name}`), reason: "MISSING" });
  }
  return answer;
}

export function listClusters(ecs: EcsState, input: ListClustersRequest): ListClustersResponse {
  const arns = [...ecs.clusters.values()]
    .filter((record) => record.cluster.status === "ACTIVE" && isVisible(record))
    .map(({ arn }) => arn);
  const { items, next } = page(arns, String, pageSizes, { token: input.nextToken, size: input.maxResults });
  return { clusterArns: items, nextToken: next };
}

/** Also serves UpdateClusterSettings, whose members are a subset. */
export async function updateCluster(ecs: EcsState, input: UpdateClusterRequest): Promise<UpdateClusterResponse> {
  const record = ecs.cluster(input.cluster);
  const changes = pick(input, ["settings", "configuration", "serviceConnectDefaults"]);
  // An empty list names no setting, so it changes none.
  if (changes.settings?.length === 0) delete changes.settings;
  await ecs.moto.updateCluster({ ...changes, cluster: record.name });
  record.cluster = withNamespaceArn(ecs, { ...record.cluster, ...changes });
  return { cluster: view(record) };
}

export async function putCapacityProviders(
  ecs: EcsState,
  input: PutClusterCapacityProvidersRequest,
): Promise<UpdateClusterResponse> {
  const record = ecs.cluster(input.cluster);
  requireAttached(record);
  const association = plannedAssociation(ecs, record.name, input);
  const needed = record.cluster.capacityProviders?.find(
    (name) => !association.capacityProviders.includes(name) && isUsedByService(record, name),
  );
  if (needed !== undefined) throw new AwsError("ResourceInUseException", `A service still uses ${needed}.`);
  await ecs.moto.putClusterCapacityProviders(input);
  record.cluster = { ...record.cluster, ...association };
  record.attaching = ecs.scope.account.clock.start("clusterAttaching");
  return { cluster: view(record) };
}

export async function deleteCluster(
  ecs: EcsState,
  input: DeleteClusterRequest,
): Promise<DeleteClusterResponse | Replay<DeleteClusterResponse>> {
  const record = ecs.cluster(input.cluster, "any");
  if (record.cluster.status === "INACTIVE") return new Replay({ cluster: view(record) });
  if ([...record.services.values()].some((service) => serviceStatus(service) !== "INACTIVE")) {
    throw new AwsError("ClusterContainsServicesException", "The cluster still has services.");
  }
  requireAttached(record);
  if (providersMadeFor(ecs, record.name).length > 0) {
    throw new AwsError(
      "ClusterContainsCapacityProviderException",
      "The cluster still has managed instances providers.",
    );
  }
  await ecs.moto.deleteCluster({ cluster: record.name });
  record.cluster.status = "INACTIVE";
  record.cluster.capacityProviders = [];
  record.cluster.defaultCapacityProviderStrategy = [];
  record.tags = {};
  return { cluster: view(record) };
}
