import { isDeepStrictEqual } from "node:util";
import type { Sides, UpdateContext } from "@hawser/binding";
import { asFields, asText, pickBy } from "@hawser/runtime";
import type { StageParameters, StageTypes } from "../../../generated/stage.types.ts";
import { blanking } from "../../merged-maps.ts";

type Update = UpdateContext<StageTypes>;

/** AWS refuses any update that names a deployment while the stage deploys automatically. */
export const deploysByItself = ({ spec, have }: Sides<StageTypes>): string | undefined =>
  (spec.autoDeploy ?? have.autoDeploy) ? "AWS chooses the deployment while autoDeploy is on" : undefined;

export function withoutPinnedDeployment(parameters: StageParameters): StageParameters {
  const { deploymentId, ...rest } = parameters;
  return parameters.autoDeploy ? rest : parameters;
}

/** A log group's ARN may end in `:*`, which AWS drops. */
export function sameLogDestination(want: unknown, have: unknown): boolean {
  const bare = (arn: unknown): string | undefined => asText(arn)?.replace(/:\*$/, "");
  return bare(want) === bare(have);
}

/** The message is the only sign that an automatic deployment failed. */
export function warnOfFailedDeployment({ resource }: Sides<StageTypes>): string[] {
  const { AutoDeploy, DeploymentId, LastDeploymentStatusMessage: message = "" } = resource;
  if (!AutoDeploy || !/^Deployment attempt failed/i.test(message)) return [];
  return [`the stage serves ${DeploymentId ? "an earlier deployment" : "nothing"}, as AWS reports: ${message}`];
}

export function blankRemovedVariables({ request, resource, want }: Update): void {
  request.StageVariables = blanking(resource.StageVariables, want.stageVariables);
}

/** To AWS an empty variable is no variable. */
export function sameVariables(want: unknown, have: unknown): boolean {
  const filled = (variables: unknown): object => pickBy(asFields(variables), (value) => value !== "");
  return isDeepStrictEqual(filled(want), filled(have));
}
