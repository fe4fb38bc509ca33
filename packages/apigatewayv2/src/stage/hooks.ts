import { isDeepStrictEqual } from "node:util";
import type { Sides, UpdateContext } from "@hawser/binding";
import { asFields, pickBy } from "@hawser/runtime";
import type { StageParameters, StageTypes } from "../../generated/stage.types.ts";
import { blanking } from "../merged-maps.ts";

type Update = UpdateContext<StageTypes>;

/** AWS refuses any update that names a deployment while the stage deploys automatically. */
export const deploysByItself = ({ spec, have }: Sides<StageTypes>): string | undefined =>
  (spec.autoDeploy ?? have.autoDeploy) ? "AWS chooses the deployment while autoDeploy is on" : undefined;

export function withoutPinnedDeployment(parameters: StageParameters): StageParameters {
  const { deploymentId, ...rest } = parameters;
  return parameters.autoDeploy ? rest : parameters;
}

export async function deleteAccessLog({ call, place, resource }: Update): Promise<void> {
  await call("DeleteAccessLogSettings", { ApiId: place.apiId, StageName: resource.StageName });
}

export function blankRemovedVariables({ request, resource, want }: Update): void {
  request.StageVariables = blanking(resource.StageVariables, want.stageVariables);
}

/** To AWS an empty variable is no variable. */
export function sameVariables(want: unknown, have: unknown): boolean {
  const filled = (variables: unknown): object => pickBy(asFields(variables), (value) => value !== "");
  return isDeepStrictEqual(filled(want), filled(have));
}
