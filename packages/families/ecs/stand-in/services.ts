import { isDeepStrictEqual } from "node:util";
import type {
  CreateServiceRequest,
  CreateServiceResponse,
  DeleteServiceRequest,
  DeleteServiceResponse,
  DescribeServicesRequest,
  DescribeServicesResponse,
  ListServicesRequest,
  ListServicesResponse,
  Service,
  UpdateServiceRequest,
  UpdateServiceResponse,
} from "@aws-sdk/client-ecs";
import { arnIn, AwsError, type Checked, fromMoto, given, isVisible, omit, page, pick, Replay } from "@hawser/stand-in";
import { builtInProviders, checkStrategy, providersMadeFor } from "./capacity-rules.ts";
import { advance, deployedMembers, newRollout, viewDeployments } from "./rollouts.ts";
import { activeRevision, checkService, checkUpdate, serviceDefaults, withMembers } from "./service-rules.ts";
import {
  checkName,
  type ClusterRecord,
  type EcsState,
  invalidParameter,
  nameIn,
  pageSizes,
  type ServiceRecord,
  serviceStatus,
  tagList,
  withTagList,
} from "./state.ts";

const onlyOnDeployment = ["serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations"] as const;

function view(record: ServiceRecord, withTags = true): Service {
  const { service, tags, events } = record;
  const status = serviceStatus(record);
  const deployed = status !== "INACTIVE" && service.deploymentController?.type === "ECS";
  return {
    ...service,
    runningCount: deployed && record.lastGood === undefined ? 0 : service.desiredCount,
    pendingCount: 0,
    status,
    deployments: deployed ? viewDeployments(record) : [],
    events,
    tags: withTags && Object.keys(tags).length > 0 ? tagList(tags) : undefined,
  };
}

function findService(cluster: ClusterRecord, nameOrArn: string): ServiceRecord {
  const record = cluster.services.get(nameIn(nameOrArn));
  if (record === undefined) throw new AwsError("ServiceNotFoundException", "Service not found.");
  return record;
}

function checkCapacity(
  ecs: EcsState,
  { name, cluster }: ClusterRecord,
  input: Pick<Service, "capacityProviderStrategy">,
): void {
  const available = [...builtInProviders, ...(cluster.capacityProviders ?? []), ...providersMadeFor(ecs, name)];
  checkStrategy(input.capacityProviderStrategy ?? [], available);
}

function checkCreate(cluster: ClusterRecord, input: Checked<CreateServiceRequest, "serviceName">): void {
  checkName(input.serviceName);
  if ((input.clientToken ?? "").length > 36) throw invalidParameter("clientToken holds at most 36 characters.");
  const namesake = cluster.services.get(input.serviceName);
  const status = namesake && serviceStatus(namesake);
  if (status === "ACTIVE") throw invalidParameter("Creation of service was not idempotent.");
  if (status === "DRAINING") throw invalidParameter("Unable to Start a service that is still Draining.");
  if (input.launchType !== undefined && input.capacityProviderStrategy?.length) {
    throw invalidParameter("Give either a launchType or a capacityProviderStrategy.");
  }
  if (input.launchType !== undefined && input.deploymentController?.type === "EXTERNAL") {
    throw invalidParameter("With the EXTERNAL controller, the launchType belongs to each task set.");
  }
  const counted = input.schedulingStrategy !== "DAEMON" && input.deploymentController?.type !== "EXTERNAL";
  if (counted && input.desiredCount === undefined) throw invalidParameter("desiredCount is required.");
}

export async function createService(
  ecs: EcsState,
  input: Checked<CreateServiceRequest, "serviceName">,
): Promise<CreateServiceResponse | Replay<CreateServiceResponse>> {
  const { serviceName: name, clientToken } = input;
  const cluster = ecs.cluster(input.cluster);
  const earlier = clientToken === undefined ? undefined : cluster.createsByToken.get(clientToken);
  if (earlier !== undefined) {
    if (isDeepStrictEqual(earlier.request, input)) return new Replay({ service: view(earlier.record) });
    throw invalidParameter("Creation of service was not idempotent.");
  }
  checkCreate(cluster, input);
  checkCapacity(ecs, cluster, input);
  const tags = withTagList({}, input.tags);
  const taskDefinition = input.taskDefinition && activeRevision(ecs, input.taskDefinition).arn;
  const service = withMembers(serviceDefaults(ecs.scope, cluster.cluster, input), { ...input, taskDefinition });
  checkService(ecs, service);
  // Given a network, moto would look for its subnets in its own EC2.
  const answer = await ecs.moto.createService({
    ...pick(service, ["taskDefinition", "desiredCount", "schedulingStrategy", "deploymentController"]),
    cluster: cluster.name,
    serviceName: name,
  });
  const created = fromMoto(answer.service);
  const record: ServiceRecord = {
    name,
    arn: fromMoto(created.serviceArn),
    service: { ...created, ...service },
    primary: newRollout(ecs, service, pick(input, onlyOnDeployment)),
    events: [],
    tags,
    lag: ecs.scope.account.clock.start("readLag"),
  };
  cluster.services.set(name, record);
  if (clientToken !== undefined) cluster.createsByToken.set(clientToken, { request: input, record });
  return { service: view(record) };
}

export function describeServices(
  ecs: EcsState,
  input: Checked<DescribeServicesRequest, "services">,
): DescribeServicesResponse {
  if (input.services.length < 1 || input.services.length > 10) throw invalidParameter("Name from 1 to 10 services.");
  const cluster = ecs.cluster(input.cluster, "any");
  const withTags = input.include?.includes("TAGS") ?? false;
  const answer: Required<DescribeServicesResponse> = { services: [], failures: [] };
  for (const name of input.services.map(nameIn)) {
    const record = cluster.services.get(name);
    if (record !== undefined) advance(ecs, record);
    if (record !== undefined && isVisible(record)) answer.services.push(view(record, withTags));
    else answer.failures.push({ arn: arnIn(ecs.scope, "ecs", `service/${cluster.name}/${name}`), reason: "MISSING" });
  }
  return answer;
}

export function listServices(ecs: EcsState, input: ListServicesRequest): ListServicesResponse {
  const filters = ["launchType", "schedulingStrategy"] as const;
  const arns = [...ecs.cluster(input.cluster, "any").services.values()]
    .filter((record) => serviceStatus(record) === "ACTIVE" && isVisible(record))
    .filter(({ service }) => filters.every((name) => (input[name] ?? service[name]) === service[name]))
    .map(({ arn }) => arn);
  const request = { token: input.nextToken, size: input.maxResults };
  const { items, next } = page(arns, String, { ...pageSizes, usual: 10 }, request);
  return { serviceArns: items, nextToken: next };
}

export async function updateService(
  ecs: EcsState,
  input: Checked<UpdateServiceRequest, "service">,
): Promise<UpdateServiceResponse> {
  const cluster = ecs.cluster(input.cluster);
  const record = findService(cluster, input.service);
  if (serviceStatus(record) !== "ACTIVE") throw new AwsError("ServiceNotActiveException", "Service was not ACTIVE.");
  advance(ecs, record);
  const taskDefinition = input.taskDefinition && activeRevision(ecs, input.taskDefinition).arn;
  const service = withMembers(record.service, given({ ...omit(input, ["service", "cluster"]), taskDefinition }));
  checkUpdate(service, input);
  checkService(ecs, service);
  checkCapacity(ecs, cluster, input);
  const earlier = pick(record.primary.deployment, onlyOnDeployment);
  const own = { ...earlier, ...pick(input, onlyOnDeployment) };
  const rollsOut =
    input.forceNewDeployment === true ||
    !isDeepStrictEqual(own, earlier) ||
    deployedMembers.some((name) => !isDeepStrictEqual(service[name], record.service[name]));
  record.service = service;
  if (rollsOut) record.primary = newRollout(ecs, service, own);
  const answer = { service: view(record) };
  // moto comes last, since a read while it works could roll the service back under this update.
  await ecs.moto.updateService({
    cluster: cluster.name,
    service: record.name,
    taskDefinition,
    desiredCount: input.desiredCount,
  });
  return answer;
}

export async function deleteService(
  ecs: EcsState,
  input: Checked<DeleteServiceRequest, "service">,
): Promise<DeleteServiceResponse | Replay<DeleteServiceResponse>> {
  const cluster = ecs.cluster(input.cluster, "any");
  const record = findService(cluster, input.service);
  if (serviceStatus(record) !== "ACTIVE") return new Replay({ service: view(record) });
  // moto refuses a service that is scaled above 0, unless forced.
  await ecs.moto.deleteService({ cluster: cluster.name, service: record.name, force: input.force });
  record.service.desiredCount = 0;
  record.draining = ecs.scope.account.clock.start("serviceDraining");
  return { service: { ...view(record), status: "DRAINING" } };
}
