import type { CreateRouteRequest, GetRoutesResponse, Route, UpdateRouteRequest } from "@aws-sdk/client-apigatewayv2";
import { AwsError, fromMoto, omit } from "@hawser/stand-in";
import { checkModelsExist } from "./models.ts";
import {
  type ApiEntry,
  badRequest,
  find,
  type GatewayState,
  list,
  type Listing,
  patched,
  unlessEmpty,
} from "./state.ts";

interface ById {
  ApiId: string;
  RouteId: string;
}

export function checkRouteKey(protocol: string | undefined, key = ""): void {
  const pattern = protocol === "HTTP" ? /^(\$default|(ANY|DELETE|GET|HEAD|OPTIONS|PATCH|POST|PUT) \/\S*)$/ : /./;
  if (!pattern.test(key)) throw badRequest(`"${key}" is not a valid route key.`);
}

function checkAuthorizer(api: ApiEntry, { AuthorizationType: type, AuthorizerId: id }: Partial<Route>): void {
  const authorizer = api.authorizers.get(id ?? "")?.members;
  if (id !== undefined && authorizer === undefined) throw badRequest(`The API has no authorizer ${id}.`);
  if (type !== "JWT" && type !== "CUSTOM") return;
  const needed = type === "JWT" ? "JWT" : "REQUEST";
  if (authorizer?.AuthorizerType !== needed)
    throw badRequest(`${type} needs the AuthorizerId of a ${needed} authorizer.`);
}

function withChanges(api: ApiEntry, current: Partial<Route>, changes: Partial<Route>): Route {
  const merged = patched(current, changes);
  const { RouteId, RouteKey, Target, AuthorizationType: type = "NONE" } = merged;
  checkRouteKey(api.members.ProtocolType, RouteKey);
  if ([...api.routes.values()].some(({ id, members }) => members.RouteKey === RouteKey && id !== RouteId)) {
    throw new AwsError("ConflictException", `Route with key ${RouteKey ?? ""} already exists for this API`);
  }
  if (Target !== undefined && !api.integrations.has(/^integrations\/(.+)$/.exec(Target)?.[1] ?? "")) {
    throw badRequest(`The target ${Target} is not an integration of this API.`);
  }
  if (changes.AuthorizerId && changes.AuthorizationType === undefined) {
    throw badRequest("An AuthorizerId must come with its AuthorizationType.");
  }
  checkAuthorizer(api, merged);
  checkModelsExist(api, changes.RequestModels);
  return {
    ApiKeyRequired: false,
    ...merged,
    RouteKey,
    AuthorizationType: type,
    AuthorizationScopes: unlessEmpty(merged.AuthorizationScopes),
    RequestModels: unlessEmpty(merged.RequestModels),
    RequestParameters: unlessEmpty(patched(current.RequestParameters, changes.RequestParameters)),
  };
}

export async function createRoute(
  gateway: GatewayState,
  { ApiId, ...members }: CreateRouteRequest & Route & { ApiId: string },
): Promise<Route> {
  const api = gateway.api(ApiId);
  const planned = withChanges(api, {}, members);
  const created = await gateway.moto.createRoute({ ...planned, ApiId });
  const entry = gateway.entry(fromMoto(created.RouteId), { ...created, ...planned });
  api.routes.set(entry.id, { ...entry, responses: new Map() });
  return entry.members;
}

export function getRoute(gateway: GatewayState, { ApiId, RouteId }: ById): Route {
  return find(gateway.api(ApiId, "read").routes, "Route", RouteId, "read").members;
}

export function getRoutes(gateway: GatewayState, input: Listing & { ApiId: string }): GetRoutesResponse {
  return list(gateway.api(input.ApiId, "read").routes, input, ({ members }) => members);
}

export async function updateRoute(gateway: GatewayState, input: UpdateRouteRequest & ById): Promise<Route> {
  const api = gateway.api(input.ApiId);
  const entry = find(api.routes, "Route", input.RouteId, "write");
  const updated = withChanges(api, entry.members, omit(input, ["ApiId"]));
  await gateway.moto.updateRoute(input);
  entry.members = updated;
  return updated;
}

export function deleteRouteRequestParameter(
  gateway: GatewayState,
  input: ById & { RequestParameterKey: string },
): object {
  const { members } = find(gateway.api(input.ApiId).routes, "Route", input.RouteId, "write");
  if (members.RequestParameters?.[input.RequestParameterKey] === undefined) {
    throw new AwsError("NotFoundException", `The route has no parameter ${input.RequestParameterKey}.`);
  }
  members.RequestParameters = unlessEmpty(omit(members.RequestParameters, [input.RequestParameterKey]));
  return {};
}

export async function deleteRoute(gateway: GatewayState, input: ById): Promise<object> {
  const { routes } = gateway.api(input.ApiId);
  find(routes, "Route", input.RouteId, "write");
  await gateway.moto.deleteRoute(input);
  routes.delete(input.RouteId);
  return {};
}
