import { randomInt } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type {
  CreateServiceRequest,
  CreateServiceResponse,
  DeleteServiceRequest,
  DeleteServiceResponse,
  Deployment,
  DescribeServicesRequest,
  DescribeServicesResponse,
  ListServicesRequest,
  ListServicesResponse,
  Service,
  UpdateServiceRequest,
  UpdateServiceResponse,
} from "@aws-sdk/client-ecs";
import { arnIn } from "../arn.ts";
import { AwsError } from "../errors.ts";
import { isVisible } from "../lag.ts";
import { type Checked, fromMoto, given, omit, pick } from "../members.ts";
import { page } from "../paging.ts";
import { Replay } from "../service.ts";
import { builtInProviders, checkStrategy, providersMadeFor } from "./capacity-rules.ts";
import { activeRevision, checkService, serviceDefaults, withMembers } from "./service-rules.ts";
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
const alsoOnDeployment = [
  "taskDefinition",
  "capacityProviderStrategy",
  "launchType",
  "platformVersion",
  "networkConfiguration",
] as const;

function newDeployment(members: Deployment): Deployment {
  const now = new Date();
  return { ...members, id: `ecs-svc/${randomInt(2 ** 47)}`, createdAt: now, updatedAt: now };
}

/** Tasks start at once and never fail. */
function view(record: ServiceRecord, withTags = true): Service {
  const { service, deployment, tags } = record;
  const status = serviceStatus(record);
  const counts = { desiredCount: service.desiredCount, runningCount: service.desiredCount, pendingCount: 0 };
  const deployed = status !== "INACTIVE" && service.deploymentController?.type === "ECS";
  const primary: Deployment = { status: "PRIMARY", rolloutState: "COMPLETED", failedTasks: 0 };
  return {
    ...service,
    ...counts,
    status,
    deployments: deployed ? [{ ...deployment, ...pick(service, alsoOnDeployment), ...counts, ...primary }] : [],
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
    deployment: newDeployment(pick(input, onlyOnDeployment)),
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
  const taskDefinition = input.taskDefinition && activeRevision(ecs, input.taskDefinition).arn;
  const service = withMembers(record.service, given({ ...omit(input, ["service", "cluster"]), taskDefinition }));
  checkService(ecs, service);
  checkCapacity(ecs, cluster, input);
  await ecs.moto.updateService({
    cluster: cluster.name,
    service: record.name,
    taskDefinition,
    desiredCount: input.desiredCount,
  });

  const deployment = { ...record.deployment, ...pick(input, onlyOnDeployment) };
  const rollsOut =
    input.forceNewDeployment === true ||
    !isDeepStrictEqual(deployment, record.deployment) ||
    [...alsoOnDeployment, "loadBalancers" as const].some(
      (name) => !isDeepStrictEqual(service[name], record.service[name]),
    );
  record.service = service;
  if (rollsOut) record.deployment = newDeployment(deployment);
  return { service: view(record) };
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
