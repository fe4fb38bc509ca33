import type { Cluster, CreateServiceRequest, Service, UpdateServiceRequest } from "@aws-sdk/client-ecs";
import { roleArn, type Scope } from "@hawser/stand-in";
import { clientError, type EcsState, invalidParameter, type Revision } from "./state.ts";
import { findRevision } from "./task-definitions.ts";

export function activeRevision(ecs: EcsState, reference: string): Revision {
  const revision = findRevision(ecs.revisions, reference);
  if (revision === undefined) throw clientError("TaskDefinition not found.");
  if (revision.definition.status !== "ACTIVE") throw clientError("TaskDefinition is inactive.");
  return revision;
}

export function serviceDefaults(scope: Scope, cluster: Cluster, input: CreateServiceRequest): Service {
  const daemon = input.schedulingStrategy === "DAEMON";
  const chosen = input.launchType !== undefined || Boolean(input.capacityProviderStrategy?.length);
  const strategy = chosen ? input.capacityProviderStrategy : cluster.defaultCapacityProviderStrategy;
  const fargate =
    input.launchType === "FARGATE" || strategy?.some((item) => item.capacityProvider?.startsWith("FARGATE"));
  const needsRole = input.networkConfiguration !== undefined || Boolean(input.loadBalancers?.length);
  const role = input.role ?? (needsRole ? "aws-service-role/ecs.amazonaws.com/AWSServiceRoleForECS" : undefined);
  return {
    launchType: strategy?.length ? undefined : "EC2",
    capacityProviderStrategy: strategy,
    platformVersion: fargate ? "LATEST" : undefined,
    platformFamily: fargate ? "Linux" : undefined,
    roleArn: roleArn(scope, role),
    desiredCount: 0,
    schedulingStrategy: "REPLICA",
    deploymentController: { type: "ECS" },
    deploymentConfiguration: {
      maximumPercent: daemon ? 100 : 200,
      minimumHealthyPercent: daemon ? 0 : 100,
      deploymentCircuitBreaker: { enable: false, rollback: false },
      strategy: "ROLLING",
      bakeTimeInMinutes: 0,
    },
    availabilityZoneRebalancing: daemon ? "DISABLED" : "ENABLED",
    healthCheckGracePeriodSeconds: 0,
    networkConfiguration: undefined,
    loadBalancers: [],
    serviceRegistries: [],
    placementConstraints: [],
    placementStrategy: [],
    enableECSManagedTags: false,
    enableExecuteCommand: false,
    propagateTags: "NONE",
    createdAt: new Date(),
  };
}

function asReported(placementField: string | undefined): string | undefined {
  if (placementField === "host") return "instanceId";
  return ["cpu", "gpu", "memory"].includes(placementField ?? "") ? placementField?.toUpperCase() : placementField;
}

/** A service with the members of a create or update laid over it, and the defaults within them filled in. */
export function withMembers(service: Service, members: Service): Service {
  const merged = { ...service, ...members };
  const vpc = merged.networkConfiguration?.awsvpcConfiguration;
  const strategy = merged.capacityProviderStrategy ?? [];
  return {
    ...merged,
    deploymentConfiguration: { ...service.deploymentConfiguration, ...members.deploymentConfiguration },
    placementStrategy: merged.placementStrategy?.map(({ type, field }) => ({ type, field: asReported(field) })),
    networkConfiguration: vpc && { awsvpcConfiguration: { assignPublicIp: "DISABLED", securityGroups: [], ...vpc } },
    capacityProviderStrategy:
      strategy.length === 0 ? undefined : strategy.map((item) => ({ weight: 0, base: 0, ...item })),
    launchType: strategy.length === 0 ? (merged.launchType ?? "EC2") : undefined,
  };
}

const onTaskSets = ["loadBalancers", "networkConfiguration", "platformVersion", "taskDefinition"] as const;

/** `service` is what the update would make. */
export function checkUpdate({ deploymentController }: Service, input: UpdateServiceRequest): void {
  const { type = "ECS" } = deploymentController ?? {};
  const refused = onTaskSets.find((name) => input[name] !== undefined);
  if (type !== "ECS" && refused !== undefined) {
    throw invalidParameter(`With the ${type} controller, ${refused} changes only through a new task set.`);
  }
  if (type === "CODE_DEPLOY" && input.forceNewDeployment) {
    throw invalidParameter("With the CODE_DEPLOY controller, only CodeDeploy starts a deployment.");
  }
}

function checkDaemon({ desiredCount = 0, deploymentConfiguration = {} }: Service): void {
  const { maximumPercent = 100, minimumHealthyPercent = 0 } = deploymentConfiguration;
  if (desiredCount > 0) throw invalidParameter("A daemon has no desiredCount.");
  if (maximumPercent > 100) throw invalidParameter("A daemon's maximumPercent is at most 100.");
  if (minimumHealthyPercent >= maximumPercent) {
    throw invalidParameter("A daemon's minimumHealthyPercent must be below its maximumPercent.");
  }
}

export function checkService(ecs: EcsState, service: Service): void {
  const { desiredCount = 0, networkConfiguration, loadBalancers = [] } = service;
  if (desiredCount < 0) throw invalidParameter("desiredCount cannot be negative.");
  if (service.schedulingStrategy === "DAEMON") checkDaemon(service);
  if (service.serviceRegistries?.some(({ port, containerPort }) => port === 0 || containerPort === 0)) {
    throw invalidParameter("A service registry's port cannot be 0.");
  }
  if (networkConfiguration?.awsvpcConfiguration?.subnets?.length === 0)
    throw invalidParameter("subnets cannot be empty.");
  const definition = findRevision(ecs.revisions, service.taskDefinition ?? "")?.definition;
  if (definition === undefined) {
    if (service.deploymentController?.type === "EXTERNAL") return;
    throw invalidParameter("A taskDefinition is required.");
  }
  if ((definition.networkMode === "awsvpc") !== (networkConfiguration !== undefined)) {
    throw invalidParameter("A networkConfiguration and the awsvpc network mode go together.");
  }
  if (service.launchType === "FARGATE" && !definition.compatibilities?.includes("FARGATE")) {
    throw invalidParameter("The task definition cannot run on Fargate.");
  }
  for (const { containerName } of loadBalancers) {
    if (definition.containerDefinitions?.some(({ name }) => name === containerName)) continue;
    throw invalidParameter(`The task definition has no container "${containerName ?? ""}".`);
  }
}
