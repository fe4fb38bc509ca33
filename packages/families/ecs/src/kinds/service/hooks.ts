import { undefinedOn } from "@hawser/aws";
import type { Context, ResourceContext, Sides, UpdateContext } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type { ServiceParameters, ServiceTypes } from "../../../generated/service.types.ts";
import { parseTaskDefinition, sameRevision } from "../../revisions.ts";
import {
  deployWhenAsked,
  warnOfOtherController,
  withoutExternalLaunchType,
  withoutUnusedRolloutSettings,
} from "./controller.ts";
import { countUnlessDaemon, warnOfDaemonMinimum, withinDaemonLimits } from "./daemon.ts";
import { revisionNotFollowed, warnOfRevisionNotFollowed } from "./pinned.ts";
import { withoutLinkedRole } from "./role.ts";
import { sendOwnStrategyOnly, warnOfOtherStrategy, withOwnStrategyOnly } from "./strategy.ts";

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
  // A family with no active revision leaves the service on the one that it has.
  const answer = await undefinedOn("ClientException", call("DescribeTaskDefinition", { taskDefinition: family }));
  return answer?.taskDefinition?.taskDefinitionArn;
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

/** ECS may report the version that LATEST stands for. Only an update shows which that is. */
export const samePlatformVersion = (want: unknown, have: unknown, { strict }: Sides<Types>): boolean =>
  want === have || (want === "LATEST" && !strict);

export const asEcsTakes = (parameters: ServiceParameters): ServiceParameters =>
  withOwnStrategyOnly(withoutLinkedRole(withoutExternalLaunchType(countUnlessDaemon(parameters))));

export function fitUpdate(context: UpdateContext<Types>): void {
  withinDaemonLimits(context);
  withoutUnusedRolloutSettings(context);
  sendOwnStrategyOnly(context);
  deployWhenAsked(context);
}

export const notices = (sides: Sides<Types>): string[] =>
  [warnOfRevisionNotFollowed, warnOfDaemonMinimum, warnOfOtherController, warnOfOtherStrategy].flatMap((warn) =>
    warn(sides),
  );

export async function scaleToZero({ call, place, resource, spec }: ResourceContext<Types>): Promise<Fields> {
  if (spec.forceDelete) return { force: true };
  if (resource.schedulingStrategy !== "DAEMON" && resource.desiredCount !== 0) {
    await call("UpdateService", { cluster: place.cluster, service: resource.serviceName, desiredCount: 0 });
  }
  return {};
}
