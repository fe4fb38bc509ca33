import { AwsError } from "@hawser/aws";
import type { Context, ResourceContext, Sides, UpdateContext } from "@hawser/binding";
import { asText, type Fields, type State } from "@hawser/runtime";
import type { ServiceParameters, ServiceTypes } from "../../generated/service.types.ts";
import { parseTaskDefinition, sameRevision } from "../revisions.ts";
import { revisionNotFollowed } from "./pinned.ts";

export type Types = ServiceTypes & {
  resource: { newestTaskDefinition?: string | undefined; revisionNotFollowed?: string | undefined };
};
type Service = Types["resource"];

/** Some settings show only on the primary deployment, and a bare family stands for its newest revision. */
export async function readService(
  context: Context<Types>,
  _name: string,
  standard: () => Promise<Service | undefined>,
): Promise<Service | undefined> {
  const service = await standard();
  if (service?.status !== "ACTIVE") return service;
  const rank = ({ status }: { status?: string | undefined }): number => Number(status !== "PRIMARY");
  const deployments = service.deployments?.toSorted((a, b) => rank(a) - rank(b));
  return {
    ...service,
    deployments,
    newestTaskDefinition: await newestRevision(context),
    revisionNotFollowed: await revisionNotFollowed(context, service),
  };
}

async function newestRevision({ call, spec }: Context<Types>): Promise<string | undefined> {
  if (!spec.taskDefinition) return undefined;
  const { family, revision } = parseTaskDefinition(spec.taskDefinition);
  if (revision !== undefined) return undefined;
  try {
    return (await call("DescribeTaskDefinition", { taskDefinition: family })).taskDefinition?.taskDefinitionArn;
  } catch (error) {
    // A family with no active revision leaves the service on the one that it has.
    if (error instanceof AwsError && error.code === "ClientException") return undefined;
    throw error;
  }
}

/** As upstream's status has it: an ARN if the spec has one, otherwise `family:revision`. */
export function taskDefinitionAsWritten({ resource, spec }: ResourceContext<Types>): string | undefined {
  const arn = resource.taskDefinition;
  return spec.taskDefinition?.startsWith("arn:") ? arn : arn?.slice(arn.lastIndexOf("/") + 1);
}

export function sameTaskDefinition(want: unknown, have: unknown, { resource }: Sides<Types>): boolean {
  const [wanted, live] = [asText(want) ?? "", asText(have) ?? ""];
  const { family, revision } = parseTaskDefinition(wanted);
  if (revision !== undefined) return sameRevision(wanted, live);
  const running = parseTaskDefinition(live);
  const newest = parseTaskDefinition(resource.newestTaskDefinition ?? live);
  return family === running.family && (running.revision === undefined || running.revision === newest.revision);
}

/** ECS sets a daemon's count and maximum itself. */
export const sameUnlessDaemon = (want: unknown, have: unknown, { resource }: Sides<Types>): boolean =>
  resource.schedulingStrategy === "DAEMON" || want === have;

export function countUnlessDaemon(parameters: ServiceParameters): ServiceParameters {
  const { desiredCount = 0, deploymentMaximumPercent, ...rest } = parameters;
  return parameters.schedulingStrategy === "DAEMON" ? rest : { ...parameters, desiredCount };
}

export function steadyWhenAsked({ resource, spec }: ResourceContext<Types>, standard: State): State {
  const steady = (resource.deployments?.length ?? 0) <= 1 && resource.runningCount === resource.desiredCount;
  return standard === "ready" && spec.waitForSteadyState && !steady ? "converging" : standard;
}

export function deployWhenAsked({ request, spec }: UpdateContext<Types>): void {
  if (spec.forceNewDeployment) request.forceNewDeployment = true;
}

/** AWS refuses a change of capacity providers without a new deployment. */
export function strategyNeedsNewDeployment({ request }: UpdateContext<Types>): void {
  request.forceNewDeployment = true;
}

export async function scaleToZero({ call, place, resource, spec }: ResourceContext<Types>): Promise<Fields> {
  if (spec.forceDelete) return { force: true };
  if (resource.schedulingStrategy !== "DAEMON" && resource.desiredCount !== 0) {
    await call("UpdateService", { cluster: place.cluster, service: resource.serviceName, desiredCount: 0 });
  }
  return {};
}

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
