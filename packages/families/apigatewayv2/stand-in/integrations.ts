import type {
  CreateIntegrationRequest,
  GetIntegrationsResponse,
  Integration,
  UpdateIntegrationRequest,
} from "@aws-sdk/client-apigatewayv2";
import { AwsError, fromMoto, omit } from "@hawser/stand-in";
import {
  type ApiEntry,
  badRequest,
  checkDescription,
  find,
  type GatewayState,
  list,
  type Listing,
  patched,
  unlessEmpty,
} from "./state.ts";

interface ById {
  ApiId: string;
  IntegrationId: string;
}

function check(api: ApiEntry, integration: Integration): void {
  const { IntegrationType: type = "", IntegrationSubtype: subtype, PayloadFormatVersion: format } = integration;
  const http = api.members.ProtocolType === "HTTP";
  const types = http ? ["AWS_PROXY", "HTTP_PROXY"] : ["AWS", "AWS_PROXY", "HTTP", "HTTP_PROXY", "MOCK"];
  if (!types.includes(type)) throw badRequest(`This API takes the integration types ${types.join(", ")}.`);
  const formats = http && type === "AWS_PROXY" && subtype === undefined ? ["1.0", "2.0"] : ["1.0"];
  if (!formats.includes(format ?? "")) throw badRequest(`PayloadFormatVersion must be ${formats.join(" or ")}.`);
  if (type !== "MOCK" && subtype === undefined && integration.IntegrationUri === undefined) {
    throw badRequest("IntegrationUri is required.");
  }
  if (type.startsWith("HTTP") && integration.IntegrationMethod === undefined)
    throw badRequest("IntegrationMethod is required.");
  if (integration.ConnectionType === "VPC_LINK" && integration.ConnectionId === undefined) {
    throw badRequest("A VPC link needs a ConnectionId.");
  }
  const { TimeoutInMillis: timeout = 0 } = integration;
  if (timeout < 50 || timeout > longestTimeout(api))
    throw badRequest(`TimeoutInMillis must be from 50 to ${longestTimeout(api)}.`);
  if (Object.values(integration.RequestParameters ?? {}).includes("")) {
    throw badRequest("A request parameter of a service integration cannot be empty.");
  }
  checkDescription(integration.Description);
}

/** A WebSocket API uses the links of API Gateway v1, which are taken on trust. */
function checkLink(gateway: GatewayState, api: ApiEntry, { ConnectionId: id }: Integration): void {
  if (!id || id.startsWith("$") || api.members.ProtocolType !== "HTTP") return;
  if (!gateway.vpcLinks.has(id)) throw badRequest(`There is no VPC link ${id}.`);
}

function longestTimeout(api: ApiEntry): number {
  return api.members.ProtocolType === "HTTP" ? 30_000 : 29_000;
}

function withChanges(api: ApiEntry, current: Integration, changes: Integration): Integration {
  const merged = patched(current, changes);
  // A service integration's parameters are replaced as a whole; any other's are changed key by key.
  const parameters =
    merged.IntegrationSubtype === undefined
      ? patched(current.RequestParameters, changes.RequestParameters)
      : merged.RequestParameters;
  // A status code that has been emptied stays listed.
  const responses = Object.entries({ ...current.ResponseParameters, ...changes.ResponseParameters }).map(
    ([status, mappings]) => [status, patched(mappings, {})] as const,
  );
  const integration = {
    ...merged,
    RequestParameters: unlessEmpty(parameters),
    RequestTemplates: unlessEmpty(merged.RequestTemplates),
    ResponseParameters: unlessEmpty(Object.fromEntries(responses)),
    TlsConfig: merged.TlsConfig?.ServerNameToVerify ? merged.TlsConfig : undefined,
  };
  check(api, integration);
  return integration;
}

/** The integration that a request would make, or its refusal. */
export function plannedIntegration(api: ApiEntry, members: Integration): Integration {
  const defaults: Integration = { ConnectionType: "INTERNET", TimeoutInMillis: longestTimeout(api) };
  const webSocketDefaults: Integration = { PassthroughBehavior: "WHEN_NO_MATCH", PayloadFormatVersion: "1.0" };
  return withChanges(
    api,
    api.members.ProtocolType === "HTTP" ? defaults : { ...defaults, ...webSocketDefaults },
    members,
  );
}

export async function addIntegration(gateway: GatewayState, api: ApiEntry, planned: Integration): Promise<Integration> {
  const created = await gateway.moto.createIntegration({
    ...planned,
    ApiId: api.id,
    IntegrationType: planned.IntegrationType,
  });
  const entry = gateway.entry(fromMoto(created.IntegrationId), { ...created, ...planned });
  api.integrations.set(entry.id, { ...entry, responses: new Map() });
  return entry.members;
}

export function createIntegration(
  gateway: GatewayState,
  { ApiId, ...members }: CreateIntegrationRequest & { ApiId: string },
): Promise<Integration> {
  const api = gateway.api(ApiId);
  checkLink(gateway, api, members);
  return addIntegration(gateway, api, plannedIntegration(api, members));
}

export function getIntegration(gateway: GatewayState, { ApiId, IntegrationId }: ById): Integration {
  return find(gateway.api(ApiId, "read").integrations, "Integration", IntegrationId, "read").members;
}

export function getIntegrations(gateway: GatewayState, input: Listing & { ApiId: string }): GetIntegrationsResponse {
  return list(gateway.api(input.ApiId, "read").integrations, input, ({ members }) => members);
}

export async function updateIntegration(
  gateway: GatewayState,
  input: UpdateIntegrationRequest & ById,
): Promise<Integration> {
  const api = gateway.api(input.ApiId);
  const entry = find(api.integrations, "Integration", input.IntegrationId, "write");
  const updated = withChanges(api, entry.members, omit(input, ["ApiId"]));
  checkLink(gateway, api, input);
  await gateway.moto.updateIntegration(input);
  entry.members = updated;
  return updated;
}

export async function deleteIntegration(gateway: GatewayState, input: ById): Promise<object> {
  const api = gateway.api(input.ApiId);
  const { id } = find(api.integrations, "Integration", input.IntegrationId, "write");
  const user = [...api.routes.values()].find(({ members }) => members.Target === `integrations/${id}`);
  if (user !== undefined) throw new AwsError("ConflictException", `The route ${user.id} still uses this integration.`);
  await gateway.moto.deleteIntegration(input);
  api.integrations.delete(id);
  return {};
}
