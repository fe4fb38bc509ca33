import type { Integration, Route } from "@aws-sdk/client-apigatewayv2";
import { type Completion, type Discovery, discoveryRule as rule, type Imported } from "@hawser/binding";
import type { Fields, ManagedObject } from "@hawser/runtime";
import type * as Types from "../../generated/index.ts";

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

/** An API does not report its `target`, but the integration and the route that were made for it do. */
async function quickCreate({ resource, items }: Imported<Types.APITypes>): Promise<Completion<Types.APITypes>> {
  if (resource.ProtocolType !== "HTTP") return {};
  const { ApiId } = resource;
  const integrations = await items<Integration>("GetIntegrations", "Items", { ApiId });
  const { IntegrationUri, CredentialsArn } = integrations.find((each) => each.ApiGatewayManaged) ?? {};
  if (IntegrationUri === undefined) return {};
  const routes = await items<Route>("GetRoutes", "Items", { ApiId });
  const { RouteKey = "$default", AuthorizationType = "NONE" } = routes.find((each) => each.ApiGatewayManaged) ?? {};
  const why = "no object can hold the route that `target` made, so a new API would be open";
  return {
    settings: {
      target: IntegrationUri,
      ...(CredentialsArn !== undefined && { credentialsArn: CredentialsArn }),
      ...(RouteKey !== "$default" && { routeKey: RouteKey }),
    },
    omissions:
      AuthorizationType === "NONE" ? [] : [{ what: "its route's authorization", value: AuthorizationType, why }],
  };
}

export const discovery: Discovery = {
  page: "NextToken",
  kinds: {
    API: rule<Types.APITypes>({ complete: quickCreate }),
    Authorizer: rule<Types.AuthorizerTypes>({
      declaredBy,
      // Only a Lambda authorizer has a cache.
      leaveOut: ({ AuthorizerType }) => (AuthorizerType === "JWT" ? ["authorizerResultTtlInSeconds"] : []),
      keepZero: ["authorizerResultTtlInSeconds"],
    }),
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
      keepZero: ["defaultRouteSettings.throttlingBurstLimit", "defaultRouteSettings.throttlingRateLimit"],
    }),
  },
};
