// moto's own import also wipes the stages, misspells ANY and ignores the description.
import type { Api, Integration, ReimportApiRequest } from "@aws-sdk/client-apigatewayv2";
import { type Checked, given } from "@hawser/stand-in";
import { parse } from "yaml";
import { apiWithChanges, viewApi } from "./apis.ts";
import { addIntegration, deleteIntegration, plannedIntegration } from "./integrations.ts";
import { checkRouteKey, createRoute, deleteRoute } from "./routes.ts";
import { type ApiEntry, badRequest, type GatewayState } from "./state.ts";

interface Document {
  openapi?: unknown;
  info?: { title?: string; description?: string; version?: string | number };
  paths?: Record<string, Record<string, { "x-amazon-apigateway-integration"?: Record<string, unknown> } | null> | null>;
  "x-amazon-apigateway-cors"?: Record<string, unknown>;
}

interface PlannedRoute {
  key: string;
  integration: Integration | undefined;
}

function parseDocument(body: string): Document {
  let document;
  try {
    document = parse(body, { logLevel: "error" }) as Document | null;
  } catch {
    throw badRequest("The body is neither JSON nor YAML.");
  }
  if (document?.openapi === undefined) throw badRequest("The body is not an OpenAPI 3 document.");
  return document;
}

/** The document's extensions spell the API's members with a small first letter. */
function capitalised(members: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(members).map(([name, value]) => [name.replace(/^./, (first) => first.toUpperCase()), value]),
  );
}

function integrationFrom(extension: Record<string, unknown>): Integration {
  const { type, httpMethod, uri, credentials, connectionType, payloadFormatVersion: format, ...rest } = extension;
  const upper = (value: unknown): unknown => (typeof value === "string" ? value.toUpperCase() : value);
  return given({
    ...capitalised(rest),
    IntegrationType: upper(type),
    IntegrationMethod: upper(httpMethod),
    IntegrationUri: uri,
    CredentialsArn: credentials,
    ConnectionType: upper(connectionType),
    // YAML reads an unquoted 1.0 as a number.
    PayloadFormatVersion: typeof format === "number" ? format.toFixed(1) : format,
  }) as Integration;
}

/** An integration that AWS would refuse costs a warning, and leaves its route without a target. */
function planRoutes(api: ApiEntry, { paths }: Document, warnings: string[]): PlannedRoute[] {
  const routes: PlannedRoute[] = [];
  for (const [path, operations] of Object.entries(paths ?? {})) {
    for (const [name, operation] of Object.entries(operations ?? {})) {
      const method = name === "x-amazon-apigateway-any-method" ? "ANY" : name.toUpperCase();
      if (!/^(ANY|DELETE|GET|HEAD|OPTIONS|PATCH|POST|PUT)$/.test(method)) continue;
      const route: PlannedRoute = {
        key: path === "/$default" ? "$default" : `${method} ${path}`,
        integration: undefined,
      };
      checkRouteKey(api.members.ProtocolType, route.key);
      const extension = operation?.["x-amazon-apigateway-integration"];
      try {
        route.integration = extension && plannedIntegration(api, integrationFrom(extension));
      } catch (error) {
        warnings.push(`${route.key}: ${(error as Error).message}`);
      }
      routes.push(route);
    }
  }
  return routes;
}

export async function reimportApi(
  gateway: GatewayState,
  input: Checked<ReimportApiRequest, "ApiId" | "Body">,
): Promise<Api> {
  const { ApiId } = input;
  const api = gateway.api(ApiId);
  if (api.members.ProtocolType !== "HTTP") throw badRequest("Only an HTTP API can be imported.");
  const document = parseDocument(input.Body);
  const { info, "x-amazon-apigateway-cors": cors } = document;
  const warnings: string[] = [];
  const routes = planRoutes(api, document, warnings);
  if (input.FailOnWarnings && warnings.length > 0) throw badRequest(`Warnings during import: ${warnings.join(" ")}`);
  const updated = apiWithChanges(api.members, {
    ...given({ Name: info?.title, Description: info?.description, Version: info?.version?.toString() }),
    CorsConfiguration: cors && capitalised(cors),
  });

  for (const RouteId of [...api.routes.keys()]) await deleteRoute(gateway, { ApiId, RouteId });
  for (const IntegrationId of [...api.integrations.keys()]) await deleteIntegration(gateway, { ApiId, IntegrationId });
  for (const { key, integration } of routes) {
    const id = integration && (await addIntegration(gateway, api, integration)).IntegrationId;
    await createRoute(gateway, { ApiId, RouteKey: key, Target: id && `integrations/${id}` });
  }
  api.members = updated;
  return { ...viewApi(api), Warnings: warnings.length > 0 ? warnings : undefined };
}
