import { byListing, identifierFromProvider, keyedBy, kind, ref } from "@hawser/binding";
import type { RouteTypes } from "../../../generated/route.types.ts";
import { refuseManaged } from "../../quick-create.ts";
import { deleteRemovedParameters } from "./hooks.ts";

export default kind<RouteTypes>("Route", {
  terraform: "aws_apigatewayv2_route",
  externalName: identifierFromProvider("RouteId", { within: "apiId", uniqueBy: "routeKey" }),
  create: "CreateRoute",
  read: "GetRoute",
  list: "GetRoutes",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateRoute",
  delete: "DeleteRoute",
  uses: ["DeleteRouteRequestParameter"],
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  references: {
    apiId: ref("API"),
    authorizerId: ref("Authorizer"),
    target: ref("Integration", { prefix: "integrations/" }),
  },
  together: [["authorizationType", "authorizerId", "authorizationScopes"]],
  neededForReady: ["apiKeyRequired", "authorizationScopes", "authorizationType", "authorizerId"],
  fields: {
    authorizationScopes: { zero: "notOnCreate" },
    requestModels: { zero: "notOnCreate" },
    authorizationType: { default: "NONE" },
    authorizerId: { sendWith: ["authorizationType"] },
    requestParameter: {
      sdk: "RequestParameters",
      as: keyedBy("requestParameterKey"),
      zero: "notOnCreate",
      adjust: deleteRemovedParameters,
    },
  },
  hooks: { read: refuseManaged },
});
