import { defineKind, identifierFromProvider, ref } from "@hawser/binding";
import type { RouteResponseTypes } from "../../../generated/route-response.types.ts";
import family from "../../family.ts";

export default defineKind<RouteResponseTypes>(family, "RouteResponse", {
  terraform: "aws_apigatewayv2_route_response",
  externalName: identifierFromProvider("RouteResponseId", {
    within: ["apiId", "routeId"],
    uniqueBy: "routeResponseKey",
  }),
  create: "CreateRouteResponse",
  read: "GetRouteResponse",
  list: "GetRouteResponses",
  update: "UpdateRouteResponse",
  delete: "DeleteRouteResponse",
  fields: {
    apiId: { ref: ref("API") },
    routeId: { ref: ref("Route") },
    responseModels: { zero: "notOnCreate" },
  },
});
