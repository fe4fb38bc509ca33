import type {
  CreateIntegrationResponseRequest,
  CreateRouteResponseRequest,
  IntegrationResponse,
  RouteResponse,
} from "@aws-sdk/client-apigatewayv2";
import { pick } from "@hawser/stand-in";
import type { Kind } from "./kind.ts";
import { checkModelsExist } from "./models.ts";
import { badRequest, find, requireWebSocket, unlessEmpty } from "./state.ts";

export type IntegrationResponseMembers = CreateIntegrationResponseRequest & IntegrationResponse & { ApiId: string };
export type RouteResponseMembers = CreateRouteResponseRequest & RouteResponse & { ApiId: string };

export const integrationResponses: Kind<IntegrationResponseMembers> = {
  name: "IntegrationResponse",
  idMember: "IntegrationResponseId",
  key: { member: "IntegrationResponseKey", errorCode: "ConflictException" },
  siblings: (gateway, { ApiId, IntegrationId }, purpose) =>
    find(gateway.api(ApiId, purpose).integrations, "Integration", IntegrationId, purpose).responses,
  plan: (gateway, merged) => {
    requireWebSocket(gateway.api(merged.ApiId), "integration responses");
    if (!/^(\$default|\/.*\/)$/.test(merged.IntegrationResponseKey ?? "")) {
      throw badRequest("IntegrationResponseKey must be $default or a pattern between slashes.");
    }
    const { ResponseParameters: parameters, ResponseTemplates: templates } = merged;
    return { ...merged, ResponseParameters: unlessEmpty(parameters), ResponseTemplates: unlessEmpty(templates) };
  },
  create: async ({ moto }, planned) => pick(await moto.createIntegrationResponse(planned), ["IntegrationResponseId"]),
  update: ({ moto }, planned) =>
    moto.updateIntegrationResponse({ ...planned, IntegrationResponseId: planned.IntegrationResponseId }),
  remove: ({ moto }, { id, members: { ApiId, IntegrationId } }) =>
    moto.deleteIntegrationResponse({ ApiId, IntegrationId, IntegrationResponseId: id }),
};

export const routeResponses: Kind<RouteResponseMembers> = {
  name: "RouteResponse",
  idMember: "RouteResponseId",
  key: { member: "RouteResponseKey", errorCode: "ConflictException" },
  siblings: (gateway, { ApiId, RouteId }, purpose) =>
    find(gateway.api(ApiId, purpose).routes, "Route", RouteId, purpose).responses,
  plan: (gateway, merged) => {
    const api = gateway.api(merged.ApiId);
    requireWebSocket(api, "route responses");
    if (merged.RouteResponseKey !== "$default") throw badRequest("RouteResponseKey must be $default.");
    const { ResponseParameters: parameters, ResponseModels: models } = merged;
    checkModelsExist(api, models);
    return { ...merged, ResponseParameters: unlessEmpty(parameters), ResponseModels: unlessEmpty(models) };
  },
  create: async ({ moto }, planned) => pick(await moto.createRouteResponse(planned), ["RouteResponseId"]),
  remove: ({ moto }, { id, members: { ApiId, RouteId } }) =>
    moto.deleteRouteResponse({ ApiId, RouteId, RouteResponseId: id }),
};
