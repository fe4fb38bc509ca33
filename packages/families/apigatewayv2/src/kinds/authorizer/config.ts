import { byListing, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { AuthorizerTypes } from "../../../generated/authorizer.types.ts";
import { cacheByDefault } from "./hooks.ts";

export default kind<AuthorizerTypes>("Authorizer", {
  terraform: "aws_apigatewayv2_authorizer",
  versions: ["v1beta1", "v1beta2"],
  externalName: identifierFromProvider("AuthorizerId", { within: "apiId", uniqueBy: "name" }),
  create: "CreateAuthorizer",
  read: "GetAuthorizer",
  list: "GetAuthorizers",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateAuthorizer",
  delete: "DeleteAuthorizer",
  uses: ["GetApi"],
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  timeouts: { delete: 30 },
  references: {
    apiId: ref("API"),
    authorizerUri: ref("lambda/Function", { from: "status.atProvider.invokeArn" }),
  },
  together: [
    [
      "authorizerType",
      "authorizerUri",
      "authorizerPayloadFormatVersion",
      "enableSimpleResponses",
      "identitySources",
      "jwtConfiguration",
    ],
  ],
  neededForReady: ["authorizerUri", "identitySources", "jwtConfiguration"],
  fields: {
    enableSimpleResponses: { zero: "notOnCreate" },
    // The create call requires the list, even an empty one.
    identitySources: { sdk: "IdentitySource", default: [] },
    jwtConfiguration: { remove: { clearTo: {} } },
  },
  hooks: { create: cacheByDefault },
});
