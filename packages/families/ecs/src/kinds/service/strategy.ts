/** `deploymentConfiguration`, where ECS takes the linear and the canary settings only with their own strategy. */
import type { Comparator, Sides, UpdateContext } from "@hawser/binding";
import { asFields, type Fields, pickBy } from "@hawser/runtime";
import type { ServiceParameters } from "../../../generated/service.types.ts";
import type { Types } from "./hooks.ts";

/** The spec and the SDK spell these blocks alike. */
const STRATEGY_OF: Record<string, string> = { linearConfiguration: "LINEAR", canaryConfiguration: "CANARY" };

const inForce = (configuration: Fields, strategy: unknown): Fields =>
  pickBy(configuration, (_value, name) => (STRATEGY_OF[name] ?? strategy) === strategy);

const strategyOf = ({ spec, have }: Pick<Sides<Types>, "spec" | "have">): string | undefined =>
  spec.deploymentConfiguration?.strategy ?? have.deploymentConfiguration?.strategy;

export function withOwnStrategyOnly(parameters: ServiceParameters): ServiceParameters {
  const { deploymentConfiguration: given } = parameters;
  return given ? { ...parameters, deploymentConfiguration: inForce({ ...given }, given.strategy) } : parameters;
}

export function sendOwnStrategyOnly({ request, have }: UpdateContext<Types>): void {
  if (!request.deploymentConfiguration) return;
  const configuration = asFields(request.deploymentConfiguration);
  const strategy = configuration.strategy ?? have.deploymentConfiguration?.strategy;
  request.deploymentConfiguration = inForce(configuration, strategy);
}

export const sameUnder =
  (strategy: "LINEAR" | "CANARY"): Comparator<Types> =>
  (want, have, sides) =>
    strategyOf(sides) !== strategy ||
    Object.entries(asFields(want)).every(([name, value]) => Number(value) === Number(asFields(have)[name] ?? 0));

/** A strategy or bake time that the spec leaves out is sent as it is. Hooks that an update leaves out stay in force. */
export function completeStrategy({ request, resource, have, applied }: UpdateContext<Types>): void {
  const configuration = asFields(request.deploymentConfiguration);
  configuration.strategy ??= resource.deploymentConfiguration?.strategy;
  configuration.bakeTimeInMinutes ??= resource.deploymentConfiguration?.bakeTimeInMinutes;
  if (applied.deploymentConfiguration === undefined || !have.deploymentConfiguration?.lifecycleHook?.length) return;
  configuration.lifecycleHooks ??= [];
}

export function warnOfOtherStrategy(sides: Sides<Types>): string[] {
  const given = asFields(sides.spec.deploymentConfiguration);
  return Object.entries(STRATEGY_OF)
    .filter(([name, strategy]) => given[name] !== undefined && strategyOf(sides) !== strategy)
    .map(([name, strategy]) => `deploymentConfiguration.${name} has no effect: the strategy is not ${strategy}`);
}
