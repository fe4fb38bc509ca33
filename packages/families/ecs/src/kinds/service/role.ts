/** The role through which ECS reaches a service's load balancer. */
import type { ResourceContext } from "@hawser/binding";
import type { ServiceParameters } from "../../../generated/service.types.ts";
import type { Types } from "./hooks.ts";

/** As upstream spells a role that was not given as an ARN: by its name, or by `/path/name` if it has a path. */
const shortRole = (role: string): string => role.replace(/^arn:.*?:role(?:\/([^/]+)|(\/.+))$/, "$1$2");

export function roleAsWritten({ resource: { roleArn }, spec }: ResourceContext<Types>): string | undefined {
  return roleArn === undefined || spec.iamRole?.startsWith("arn:") ? roleArn : shortRole(roleArn);
}

/** Older releases of upstream late-initialised only the first step of a role's path, such as `aws-service-role`. */
export function sameRole(want: unknown, have: unknown): boolean {
  if (typeof want !== "string" || typeof have !== "string") return false;
  const steps = have.split("/");
  return want === have || want === steps.at(-1) || want === steps[1];
}

/** Upstream copies ECS's own role into the spec. ECS uses it unasked, and refuses any role for an awsvpc service. */
export function withoutLinkedRole(parameters: ServiceParameters): ServiceParameters {
  const { iamRole = "", ...rest } = parameters;
  return /^aws-service-role$|(^|\/)AWSServiceRoleForECS$/.test(iamRole) ? rest : parameters;
}
