import { defineKind, identifierFromProvider, keyedBy } from "@hawser/binding";
import type { RouteTypes } from "../../../generated/route.types.ts";
import family from "../../family.ts";
import { refuseManaged } from "../../quick-create.ts";
import { deleteRemovedParameters } from "./hooks.ts";

export default defineKind<RouteTypes>(family, "Route", {
  externalName: identifierFromProvider("RouteId", { within: "apiId", uniqueBy: "routeKey" }),
  create: "CreateRoute",
  read: "GetRoute",
  list: "GetRoutes",
  update: "UpdateRoute",
  delete: "DeleteRoute",
  uses: ["DeleteRouteRequestParameter"],
  fields: {
    authorizationScopes: { zero: "notOnCreate", neededForReady: true, together: "authorization" },
    requestModels: { zero: "notOnCreate" },
    authorizationType: { default: "NONE", neededForReady: true, together: "authorization" },
    authorizerId: { sendWith: ["authorizationType"], neededForReady: true, together: "authorization" },
    requestParameter: {
      sdk: "RequestParameters",
      as: keyedBy("requestParameterKey"),
      adjust: deleteRemovedParameters,
      zero: "notOnCreate",
    },
    apiKeyRequired: { neededForReady: true },
  },
  hooks: { read: refuseManaged },
});
