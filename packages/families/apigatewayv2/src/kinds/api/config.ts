import { afterCreate, anyCase, createOnly, defineKind, identifierFromProvider, writeOnly } from "@hawser/binding";
import type { APITypes } from "../../../generated/api.types.ts";
import family from "../../family.ts";
import { meaningOfDocument } from "./document.ts";
import { arn, removeCors, executionArn, hasChildren, reimportBody, withoutBody } from "./hooks.ts";

export default defineKind<APITypes>(family, "API", {
  externalName: identifierFromProvider("ApiId"),
  token: "tag",
  create: "CreateApi",
  read: "GetApi",
  list: "GetApis",
  update: "UpdateApi",
  delete: "DeleteApi",
  uses: ["ReimportApi", "DeleteCorsConfiguration", "GetRoutes", "GetIntegrations", "GetStages"],
  fields: {
    arn: { read: arn },
    executionArn: { read: executionArn },
    apiKeySelectionExpression: { default: "$request.header.x-api-key" },
    routeSelectionExpression: { default: "$request.method $request.path" },
    body: {
      create: afterCreate,
      read: writeOnly,
      update: reimportBody,
      remove: "keep",
      meaning: meaningOfDocument,
      neededForReady: true,
    },
    disableExecuteApiEndpoint: { zero: "notOnCreate", neededForReady: true },
    description: { lateInit: withoutBody },
    version: { lateInit: withoutBody },
    corsConfiguration: { remove: removeCors, lateInit: withoutBody },
    // Every member is sent, so that none that was removed can stay.
    "corsConfiguration.allowCredentials": { default: false },
    "corsConfiguration.maxAge": { default: 0 },
    "corsConfiguration.allowHeaders": { default: [], same: anyCase },
    "corsConfiguration.allowMethods": { default: [], same: anyCase },
    "corsConfiguration.allowOrigins": { default: [], same: anyCase },
    "corsConfiguration.exposeHeaders": { default: [], same: anyCase },
    credentialsArn: { read: writeOnly, update: createOnly },
    routeKey: { read: writeOnly, update: createOnly },
    target: { read: writeOnly, update: createOnly },
    protocolType: { update: createOnly },
    failOnWarnings: { steers: "Whether a warning while importing `body` fails the import." },
  },
  hooks: { userOf: hasChildren },
});
