import * as sdk from "@aws-sdk/client-apigatewayv2";
import { type Resource, type Service, withState } from "../service.ts";
import { restJsonProtocol } from "../wire/json.ts";
import { createApi, deleteApi, deleteCorsConfiguration, getApi, getApis, updateApi } from "./apis.ts";
import {
  createIntegration,
  deleteIntegration,
  getIntegration,
  getIntegrations,
  updateIntegration,
} from "./integrations.ts";
import { reimportApi } from "./reimport.ts";
import { createRoute, deleteRoute, deleteRouteRequestParameter, getRoute, getRoutes, updateRoute } from "./routes.ts";
import { type ApiEntry, GatewayState } from "./state.ts";
import { tagMends } from "./tagging.ts";

function resourcesOf(api: ApiEntry): Resource[] {
  const resource = (kind: Resource["kind"], id: string, name = "", tags = {}): Resource => {
    return { service: "apigatewayv2", kind, id, name, tags };
  };
  return [
    resource("API", api.id, api.members.Name, api.tags),
    ...[...api.integrations.values()].map(({ id, members }) => resource("Integration", id, members.IntegrationUri)),
    ...[...api.routes.values()].map(({ id, members }) => resource("Route", id, members.RouteKey)),
  ];
}

export const apigatewayv2: Service = {
  name: "apigatewayv2",
  signingName: "apigateway",
  protocol: restJsonProtocol(sdk),
  errors: {
    throttling: { code: "TooManyRequestsException", status: 429 },
    serverError: { code: "InternalServerErrorException", status: 500 },
    expiredToken: { code: "ExpiredTokenException", status: 403 },
    invalidInput: { code: "BadRequestException", status: 400 },
  },
  // An empty string clears a member.
  toleratesEnumValue: (value) => value === "",
  mends: withState(GatewayState, {
    CreateApi: createApi,
    GetApi: getApi,
    GetApis: getApis,
    UpdateApi: updateApi,
    ReimportApi: reimportApi,
    DeleteCorsConfiguration: deleteCorsConfiguration,
    DeleteApi: deleteApi,
    CreateIntegration: createIntegration,
    GetIntegration: getIntegration,
    GetIntegrations: getIntegrations,
    UpdateIntegration: updateIntegration,
    DeleteIntegration: deleteIntegration,
    CreateRoute: createRoute,
    GetRoute: getRoute,
    GetRoutes: getRoutes,
    UpdateRoute: updateRoute,
    DeleteRouteRequestParameter: deleteRouteRequestParameter,
    DeleteRoute: deleteRoute,
    ...tagMends,
  }),
  inventory: ({ account, region }) => [...account.state(GatewayState, region).apis.values()].flatMap(resourcesOf),
};
