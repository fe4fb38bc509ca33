import * as sdk from "@aws-sdk/client-apigatewayv2";
import { fromSdk, type Service, withState } from "@hawser/stand-in";
import { apiMappings } from "./api-mappings.ts";
import { createApi, deleteApi, deleteCorsConfiguration, getApi, getApis, updateApi } from "./apis.ts";
import { authorizers } from "./authorizers.ts";
import { deployments, redeploying } from "./deployments.ts";
import { domainNames } from "./domain-names.ts";
import {
  createIntegration,
  deleteIntegration,
  getIntegration,
  getIntegrations,
  updateIntegration,
} from "./integrations.ts";
import { inventoryOf } from "./inventory.ts";
import { mendsOf } from "./kind.ts";
import { models } from "./models.ts";
import { claimApi } from "./overlap.ts";
import { reimportApi } from "./reimport.ts";
import { integrationResponses, routeResponses } from "./responses.ts";
import { createRoute, deleteRoute, deleteRouteRequestParameter, getRoute, getRoutes, updateRoute } from "./routes.ts";
import { deleteAccessLogSettings, deleteRouteSettings, stages } from "./stages.ts";
import { GatewayState } from "./state.ts";
import { tagMends } from "./tagging.ts";
import { vpcLinks } from "./vpc-links.ts";

export default {
  name: "apigatewayv2",
  ...fromSdk(sdk, sdk.ApiGatewayV2),
  errors: {
    throttling: { code: "TooManyRequestsException", status: 429 },
    serverError: { code: "InternalServerErrorException", status: 500 },
    expiredToken: { code: "ExpiredTokenException", status: 403 },
    invalidInput: { code: "BadRequestException", status: 400 },
  },
  // An empty string clears a member.
  toleratesEnumValue: (value) => value === "",
  claim: claimApi,
  mends: withState(GatewayState, {
    CreateApi: createApi,
    GetApi: getApi,
    GetApis: getApis,
    DeleteApi: deleteApi,
    ...redeploying({
      UpdateApi: updateApi,
      ReimportApi: reimportApi,
      DeleteCorsConfiguration: deleteCorsConfiguration,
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
      ...mendsOf(authorizers),
      ...mendsOf(models),
      ...mendsOf(integrationResponses),
      ...mendsOf(routeResponses),
    }),
    ...mendsOf(deployments),
    ...mendsOf(stages),
    DeleteAccessLogSettings: deleteAccessLogSettings,
    DeleteRouteSettings: deleteRouteSettings,
    ...mendsOf(domainNames),
    ...mendsOf(apiMappings),
    ...mendsOf(vpcLinks),
    ...tagMends,
  }),
  inventory: ({ account, region }) => inventoryOf(account.state(GatewayState, region)),
} satisfies Service;
