import { defineKind, identifierFromProvider, ref } from "@hawser/binding";
import type { AuthorizerTypes } from "../../../generated/authorizer.types.ts";
import family from "../../family.ts";
import { cacheByDefault } from "./hooks.ts";

export default defineKind<AuthorizerTypes>(family, "Authorizer", {
  terraform: "aws_apigatewayv2_authorizer",
  versions: ["v1beta1", "v1beta2"],
  externalName: identifierFromProvider("AuthorizerId", { within: "apiId", uniqueBy: "name" }),
  create: "CreateAuthorizer",
  read: "GetAuthorizer",
  list: "GetAuthorizers",
  update: "UpdateAuthorizer",
  delete: "DeleteAuthorizer",
  uses: ["GetApi"],
  timeouts: { delete: 30 },
  fields: {
    apiId: { ref: ref("API") },
    authorizerUri: {
      ref: ref("lambda/Function", { from: "status.atProvider.invokeArn" }),
      neededForReady: true,
      together: "authorization",
    },
    enableSimpleResponses: { zero: "notOnCreate", together: "authorization" },
    // The create call requires the list, even an empty one.
    identitySources: { sdk: "IdentitySource", default: [], neededForReady: true, together: "authorization" },
    jwtConfiguration: { remove: { clearTo: {} }, neededForReady: true, together: "authorization" },
    authorizerType: { together: "authorization" },
    authorizerPayloadFormatVersion: { together: "authorization" },
  },
  hooks: { create: cacheByDefault },
});
