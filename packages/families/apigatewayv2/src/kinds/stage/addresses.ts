import type { Context, ResourceContext } from "@hawser/binding";
import type { StageTypes } from "../../../generated/stage.types.ts";
import { executeArn, gatewayArn } from "../../arns.ts";

type Stage = ResourceContext<StageTypes>;

export const arn = (stage: Stage): string =>
  gatewayArn(stage, "apis", stage.place.apiId, "stages", stage.resource.StageName);

export const executionArn = (stage: Stage): Promise<string> =>
  executeArn(stage, stage.place.apiId, stage.resource.StageName);

/** An API's endpoint never changes, so the last status spares each poll a second call. */
export async function endpointOf({ call, place, status }: Context<StageTypes>): Promise<string> {
  const known = /^\w+:\/\/[^/]+/.exec(status.invokeUrl ?? "")?.[0];
  if (known?.includes(`//${place.apiId ?? ""}.execute-api.${place.region ?? ""}.`)) return known;
  return (await call("GetApi", { ApiId: place.apiId })).ApiEndpoint ?? "";
}

export const isWebSocket = (url: string | undefined): boolean => url?.startsWith("wss:") ?? false;

/** An HTTP API serves its `$default` stage at the root. */
export async function invokeUrl(stage: Stage): Promise<string> {
  const endpoint = await endpointOf(stage);
  const { StageName = "" } = stage.resource;
  return `${endpoint}/${StageName === "$default" && !isWebSocket(endpoint) ? "" : StageName}`;
}
