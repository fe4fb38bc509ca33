import type { AutoScalingGroupProvider, CapacityProviderStrategyItem, Cluster } from "@aws-sdk/client-ecs";
import { AwsError } from "@hawser/stand-in";
import { type ClusterRecord, type EcsState, invalidParameter, nameIn, serviceStatus } from "./state.ts";

export const builtInProviders = ["FARGATE", "FARGATE_SPOT"] as const;

export function isBuiltIn(name: string): boolean {
  return builtInProviders.some((each) => each === name);
}

function checkRange(name: string, value: number | undefined, least: number, most: number): void {
  if (value !== undefined && (value < least || value > most)) {
    throw invalidParameter(`${name} must be from ${least} to ${most}.`);
  }
}

export function checkScaling({ managedScaling: scaling = {} }: Partial<AutoScalingGroupProvider>): void {
  checkRange("targetCapacity", scaling.targetCapacity, 1, 100);
  checkRange("minimumScalingStepSize", scaling.minimumScalingStepSize, 1, 10_000);
  checkRange("maximumScalingStepSize", scaling.maximumScalingStepSize, scaling.minimumScalingStepSize ?? 1, 10_000);
  checkRange("instanceWarmupPeriod", scaling.instanceWarmupPeriod, 0, 10_000);
}

export function checkStrategy(strategy: CapacityProviderStrategyItem[], available: string[]): void {
  for (const { capacityProvider = "", weight, base } of strategy) {
    if (!available.includes(nameIn(capacityProvider))) {
      throw invalidParameter(`The capacity provider ${capacityProvider} is not associated with the cluster.`);
    }
    checkRange("weight", weight, 0, 1000);
    checkRange("base", base, 0, 100_000);
  }
  if (strategy.filter(({ base }) => base).length > 1) throw invalidParameter("Only one capacity provider has a base.");
  if (new Set(strategy.map(({ capacityProvider = "" }) => isBuiltIn(capacityProvider))).size > 1) {
    throw invalidParameter("A strategy cannot mix Fargate with other capacity providers.");
  }
}

/** The managed-instances providers that were made for this cluster. */
export function providersMadeFor(ecs: EcsState, cluster: string | undefined): string[] {
  return ecs.live().providers.flatMap(({ name, provider }) => (provider.cluster === cluster ? name : []));
}

type Association = Pick<Cluster, "capacityProviders" | "defaultCapacityProviderStrategy">;

/** A cluster's providers and default strategy as AWS reports them, or their refusal. */
export function plannedAssociation(ecs: EcsState, cluster: string, request: Association): Required<Association> {
  const names = (request.capacityProviders ?? []).map(nameIn);
  const strategy = request.defaultCapacityProviderStrategy ?? [];
  const usable = ecs
    .live()
    .providers.filter(({ provider, deleting }) => !deleting && (provider.cluster ?? cluster) === cluster);
  const unknown = names.find((name) => !isBuiltIn(name) && !usable.some((each) => each.name === name));
  if (unknown !== undefined) throw invalidParameter(`The capacity provider ${unknown} is not active.`);
  checkStrategy(strategy, [...names, ...providersMadeFor(ecs, cluster)]);
  return {
    capacityProviders: names,
    defaultCapacityProviderStrategy: strategy.map((item) => ({ weight: 0, base: 0, ...item })),
  };
}

export function isUsedByService({ services }: ClusterRecord, provider: string): boolean {
  return [...services.values()]
    .filter((record) => serviceStatus(record) !== "INACTIVE")
    .flatMap(({ service }) => service.capacityProviderStrategy ?? [])
    .some(({ capacityProvider = "" }) => nameIn(capacityProvider) === provider);
}

export function requireAttached({ attaching }: ClusterRecord): void {
  if (attaching?.isOver() === false) {
    throw new AwsError("UpdateInProgressException", "The cluster's capacity providers are still being updated.");
  }
}
