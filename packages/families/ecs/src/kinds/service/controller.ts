/** With the CODE_DEPLOY or EXTERNAL controller, what the tasks run belongs to task sets, which ECS does not deploy. */
import type { Sides, UpdateContext } from "@hawser/binding";
import { asFields } from "@hawser/runtime";
import type { ServiceParameters } from "../../../generated/service.types.ts";
import type { Types } from "./hooks.ts";

interface Controlled {
  deploymentController?: { type?: string | undefined } | undefined;
}

/** By field, the members of `deploymentConfiguration` that only ECS's own controller uses. */
const ROLLOUT_MEMBERS = {
  alarms: ["alarms"],
  deploymentCircuitBreaker: ["deploymentCircuitBreaker"],
  deploymentConfiguration: [
    "strategy",
    "bakeTimeInMinutes",
    "lifecycleHooks",
    "linearConfiguration",
    "canaryConfiguration",
  ],
};

/** The type of the first that names one. */
const controllerOf = (...sources: Controlled[]): string =>
  sources.find((each) => each.deploymentController?.type)?.deploymentController?.type ?? "ECS";

/** CodeDeploy swaps the target group with each deployment, so such a difference is ordinary and lasts. */
export function inTaskSets({ spec, resource }: Sides<Types>): string | undefined {
  const controller = controllerOf(spec, resource);
  return controller === "ECS" ? undefined : `under the ${controller} controller it changes only with a new task set`;
}

export function withoutExternalLaunchType(parameters: ServiceParameters): ServiceParameters {
  const { launchType, ...rest } = parameters;
  return controllerOf(parameters) === "EXTERNAL" ? rest : parameters;
}

export const sameLaunchType = (want: unknown, have: unknown, { resource }: Sides<Types>): boolean =>
  want === have || controllerOf(resource) === "EXTERNAL";

/** AWS refuses a change of capacity providers without a new deployment, and a forced one under another controller. */
export function deployWhenAsked({ request, resource, spec, changed }: UpdateContext<Types>): void {
  const asked = spec.forceNewDeployment === true || changed.has("capacityProviderStrategy");
  if (asked && controllerOf(request, resource) === "ECS") request.forceNewDeployment = true;
}

/** ECS reports these under every controller, so they would ride along with a change of either percentage. */
export function withoutUnusedRolloutSettings({ request, resource, changed }: UpdateContext<Types>): void {
  if (controllerOf(request, resource) === "ECS") return;
  const unused = Object.entries(ROLLOUT_MEMBERS).flatMap(([field, members]) => (changed.has(field) ? [] : members));
  for (const member of unused) Reflect.deleteProperty(asFields(request.deploymentConfiguration), member);
}

export function warnOfOtherController({ spec, have, resource }: Sides<Types>): string[] {
  const controller = controllerOf(resource);
  const notices: string[] = [];
  if (controller !== "ECS" && spec.forceNewDeployment) {
    notices.push(`forceNewDeployment has no effect: ECS starts no deployment under the ${controller} controller`);
  }
  if (controller === "EXTERNAL" && spec.launchType !== undefined && spec.launchType !== have.launchType) {
    notices.push("launchType has no effect: under the EXTERNAL controller each task set has its own");
  }
  return notices;
}
