import { defineKind, identifierFromProvider } from "@hawser/binding";
import type { RouteResponseTypes } from "../../../generated/route-response.types.ts";
import family from "../../family.ts";

export default defineKind<RouteResponseTypes>(family, "RouteResponse", {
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
    responseModels: { zero: "notOnCreate" },
  },
});
