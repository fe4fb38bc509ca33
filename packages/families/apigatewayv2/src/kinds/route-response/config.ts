import { byListing, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { RouteResponseTypes } from "../../../generated/route-response.types.ts";

export default kind<RouteResponseTypes>("RouteResponse", {
  terraform: "aws_apigatewayv2_route_response",
  externalName: identifierFromProvider("RouteResponseId", {
    within: ["apiId", "routeId"],
    uniqueBy: "routeResponseKey",
  }),
  create: "CreateRouteResponse",
  read: "GetRouteResponse",
  list: "GetRouteResponses",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateRouteResponse",
  delete: "DeleteRouteResponse",
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  references: { apiId: ref("API"), routeId: ref("Route") },
  fields: { responseModels: { zero: "notOnCreate" } },
});
