import type { Api, Cors, CreateApiRequest, GetApisResponse, UpdateApiRequest } from "@aws-sdk/client-apigatewayv2";
import { fromMoto, omit, withTags } from "@hawser/stand-in";
import { checkQuickCreate, quickCreate, quickUpdate } from "./quick-create.ts";
import {
  type ApiEntry,
  badRequest,
  checkDescription,
  checkName,
  type GatewayState,
  list,
  type Listing,
  patched,
} from "./state.ts";

interface ById {
  ApiId: string;
}

export function viewApi({ members }: ApiEntry): Api {
  return members;
}

function withLowerCaseHeaders(cors: Cors): Cors {
  const lower = (headers: string[] | undefined): string[] | undefined => headers?.map((name) => name.toLowerCase());
  return { ...cors, AllowHeaders: lower(cors.AllowHeaders), ExposeHeaders: lower(cors.ExposeHeaders) };
}

export function apiWithChanges(current: Partial<Api>, changes: Partial<Api>): Api {
  const api = patched(current, changes);
  const { Name, ProtocolType, RouteSelectionExpression: selection, CorsConfiguration: cors } = api;
  checkName(Name);
  checkDescription(api.Description);
  if (ProtocolType === "HTTP") {
    if (selection !== undefined && selection.replace(/[{}]/g, "") !== "$request.method $request.path") {
      throw badRequest("An HTTP API selects routes by method and path only.");
    }
  } else {
    if (ProtocolType !== "WEBSOCKET") throw badRequest("ProtocolType must be HTTP or WEBSOCKET.");
    if (selection === undefined) throw badRequest("A WebSocket API needs a RouteSelectionExpression.");
    if (cors !== undefined) throw badRequest("A WebSocket API has no CORS configuration.");
  }
  if (cors?.AllowCredentials && cors.AllowOrigins?.includes("*")) {
    throw badRequest("Credentials cannot be allowed for every origin.");
  }
  return {
    ...api,
    Name,
    ProtocolType,
    RouteSelectionExpression: selection ?? "$request.method $request.path",
    CorsConfiguration: cors && withLowerCaseHeaders(cors),
  };
}

export async function createApi(gateway: GatewayState, input: CreateApiRequest): Promise<Api> {
  const planned = apiWithChanges({ IpAddressType: "ipv4" }, omit(input, ["Tags"]));
  const tags = withTags({}, input.Tags, "BadRequestException");
  checkQuickCreate(planned.ProtocolType, input);
  const created = await gateway.moto.createApi(planned);
  const ApiEndpoint =
    planned.ProtocolType === "HTTP" ? created.ApiEndpoint : created.ApiEndpoint?.replace("https", "wss");
  const api: ApiEntry = {
    ...gateway.entry(fromMoto(created.ApiId), { ...created, ...planned, ApiEndpoint, Tags: tags }),
    integrations: new Map(),
    routes: new Map(),
    authorizers: new Map(),
    deployments: new Map(),
    models: new Map(),
    stages: new Map(),
  };
  gateway.apis.set(api.id, api);
  await quickCreate(gateway, api, input);
  return viewApi(api);
}

export function getApi(gateway: GatewayState, { ApiId }: ById): Api {
  return viewApi(gateway.api(ApiId, "read"));
}

export function getApis(gateway: GatewayState, input: Listing): GetApisResponse {
  return list(gateway.apis, input, viewApi);
}

export async function updateApi(gateway: GatewayState, input: UpdateApiRequest & ById): Promise<Api> {
  const api = gateway.api(input.ApiId);
  const updated = apiWithChanges(api.members, input);
  await quickUpdate(gateway, api, input);
  await gateway.moto.updateApi(input);
  api.members = updated;
  return viewApi(api);
}

export async function deleteCorsConfiguration(gateway: GatewayState, input: ById): Promise<object> {
  const { members } = gateway.api(input.ApiId);
  await gateway.moto.deleteCorsConfiguration(input);
  members.CorsConfiguration = undefined;
  return {};
}

export async function deleteApi(gateway: GatewayState, input: ById): Promise<object> {
  const { id } = gateway.api(input.ApiId);
  if (gateway.mappingsTo(id).length > 0) throw badRequest("An API mapping still uses this API.");
  await gateway.moto.deleteApi(input);
  gateway.apis.delete(id);
  return {};
}
