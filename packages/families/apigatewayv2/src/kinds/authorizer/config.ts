import { defineKind, identifierFromProvider } from "@hawser/binding";
import type { AuthorizerTypes } from "../../../generated/authorizer.types.ts";
import family from "../../family.ts";
import { cacheByDefault } from "./hooks.ts";

export default defineKind<AuthorizerTypes>(family, "Authorizer", {
  externalName: identifierFromProvider("AuthorizerId", { within: "apiId", uniqueBy: "name" }),
  create: "CreateAuthorizer",
  read: "GetAuthorizer",
  list: "GetAuthorizers",
  update: "UpdateAuthorizer",
  delete: "DeleteAuthorizer",
  uses: ["GetApi"],
  timeouts: { delete: 30 },
  fields: {
    authorizerUri: { neededForReady: true, together: "authorization" },
    enableSimpleResponses: { zero: "notOnCreate", together: "authorization" },
    // The create call requires the list, even an empty one.
    identitySources: { sdk: "IdentitySource", default: [], neededForReady: true, together: "authorization" },
    jwtConfiguration: { remove: { clearTo: {} }, neededForReady: true, together: "authorization" },
    authorizerType: { together: "authorization" },
    authorizerPayloadFormatVersion: { together: "authorization" },
  },
  hooks: { create: cacheByDefault },
});
