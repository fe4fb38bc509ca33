import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import type { Fields, ManagedObject } from "@hawser/runtime";
import type * as Types from "../generated/index.ts";

/** What an API's `target` made belongs to API Gateway. */
const notQuickCreated = ({ ApiGatewayManaged }: { ApiGatewayManaged?: boolean | undefined }): boolean =>
  ApiGatewayManaged !== true;

const isWebSocket = (api: Fields): boolean => api.ProtocolType === "WEBSOCKET";

/** An OpenAPI document makes children that have no object. */
const declaredBy = ({ forProvider, initProvider }: ManagedObject["spec"]): boolean =>
  Boolean(forProvider.body ?? initProvider?.body);

/** The function's name, or the first label of the URL's host. */
function backendOf(uri = ""): string | undefined {
  const lambda = /:function:([^:/]+)/.exec(uri)?.[1];
  return lambda ?? (URL.canParse(uri) ? new URL(uri).hostname.split(".")[0] : undefined);
}

export const discovery: Discovery = {
  page: "NextToken",
  kinds: {
    Authorizer: { declaredBy },
    Deployment: rule<Types.DeploymentTypes>({ only: ({ AutoDeployed }) => AutoDeployed !== true }),
    Integration: rule<Types.IntegrationTypes>({
      only: notQuickCreated,
      declaredBy,
      label: ({ IntegrationUri }) => backendOf(IntegrationUri),
    }),
    IntegrationResponse: { onlyUnder: isWebSocket },
    Model: { declaredBy },
    Route: rule<Types.RouteTypes>({ only: notQuickCreated, declaredBy }),
    RouteResponse: { onlyUnder: isWebSocket },
    Stage: rule<Types.StageTypes>({
      only: notQuickCreated,
      leaveOut: ({ AutoDeploy }) => (AutoDeploy ? ["deploymentId"] : []),
    }),
  },
};
