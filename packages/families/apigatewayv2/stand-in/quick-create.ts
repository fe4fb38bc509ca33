// An API's Target, RouteKey and CredentialsArn are a shorthand for one managed integration, route and stage.
import type { Integration, UpdateApiRequest } from "@aws-sdk/client-apigatewayv2";
import { given } from "@hawser/stand-in";
import { addIntegration, plannedIntegration, updateIntegration } from "./integrations.ts";
import { checkRouteKey, createRoute, updateRoute } from "./routes.ts";
import { addManagedStage } from "./stages.ts";
import { type ApiEntry, badRequest, type GatewayState } from "./state.ts";

type Shorthand = Pick<UpdateApiRequest, "Target" | "RouteKey" | "CredentialsArn">;

function integrationTo(target: string): Integration {
  return target.startsWith("arn:")
    ? { IntegrationUri: target, IntegrationType: "AWS_PROXY", IntegrationMethod: "POST", PayloadFormatVersion: "2.0" }
    : { IntegrationUri: target, IntegrationType: "HTTP_PROXY", IntegrationMethod: "ANY", PayloadFormatVersion: "1.0" };
}

export function checkQuickCreate(protocol: string | undefined, { Target, RouteKey, CredentialsArn }: Shorthand): void {
  if (Target ? protocol !== "HTTP" : Boolean(RouteKey) || Boolean(CredentialsArn)) {
    throw badRequest("Quick create needs an HTTP API and a Target.");
  }
  if (RouteKey) checkRouteKey(protocol, RouteKey);
}

export async function quickCreate(gateway: GatewayState, api: ApiEntry, input: Shorthand): Promise<void> {
  const { Target, RouteKey = "$default", CredentialsArn } = input;
  if (!Target) return;
  const planned = plannedIntegration(api, given({ ...integrationTo(Target), CredentialsArn, ApiGatewayManaged: true }));
  const { IntegrationId = "" } = await addIntegration(gateway, api, planned);
  await createRoute(gateway, {
    ApiId: api.id,
    RouteKey,
    Target: `integrations/${IntegrationId}`,
    ApiGatewayManaged: true,
  });
  await addManagedStage(gateway, api);
}

export async function quickUpdate(gateway: GatewayState, api: ApiEntry, input: Shorthand): Promise<void> {
  const { Target, RouteKey, CredentialsArn } = input;
  if (!Target && !RouteKey && CredentialsArn === undefined) return;
  const integration = [...api.integrations.values()].find(({ members }) => members.ApiGatewayManaged);
  const route = [...api.routes.values()].find(({ members }) => members.ApiGatewayManaged);
  if (integration === undefined || route === undefined) throw badRequest("The API was not made by quick create.");
  if (RouteKey) await updateRoute(gateway, { ApiId: api.id, RouteId: route.id, RouteKey });
  const changes = given({ ...(Target ? integrationTo(Target) : {}), CredentialsArn });
  await updateIntegration(gateway, { ...changes, ApiId: api.id, IntegrationId: integration.id });
}
