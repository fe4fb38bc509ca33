import { anyCase, byListing, identifierFromProvider, kind } from "@hawser/binding";
import type { APITypes } from "../../../generated/api.types.ts";
import { meaningOfDocument } from "./document.ts";
import { arn, removeCors, executionArn, hasChildren, reimportBody, withoutBody } from "./hooks.ts";

export default kind<APITypes>("API", {
  terraform: "aws_apigatewayv2_api",
  versions: ["v1beta1", "v1beta2"],
  externalName: identifierFromProvider("ApiId"),
  token: "tag",
  create: "CreateApi",
  read: "GetApi",
  list: "GetApis",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateApi",
  delete: "DeleteApi",
  uses: ["ReimportApi", "DeleteCorsConfiguration", "GetRoutes", "GetIntegrations", "GetStages"],
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  createOnly: ["protocolType", "credentialsArn", "routeKey", "target"],
  writeOnly: ["body", "credentialsArn", "routeKey", "target"],
  afterCreate: ["body"],
  neededForReady: ["body", "disableExecuteApiEndpoint"],
  steering: { failOnWarnings: "Whether a warning while importing `body` fails the import." },
  fields: {
    arn: { read: arn },
    executionArn: { read: executionArn },
    apiKeySelectionExpression: { default: "$request.header.x-api-key" },
    routeSelectionExpression: { default: "$request.method $request.path" },
    body: { update: reimportBody, remove: "keep", meaning: meaningOfDocument },
    disableExecuteApiEndpoint: { zero: "notOnCreate" },
    description: { lateInitWhen: withoutBody },
    version: { lateInitWhen: withoutBody },
    corsConfiguration: { remove: removeCors, lateInitWhen: withoutBody },
    // Every member is sent, so that none that was removed can stay.
    "corsConfiguration.allowCredentials": { default: false },
    "corsConfiguration.maxAge": { default: 0 },
    "corsConfiguration.allowHeaders": { default: [], same: anyCase },
    "corsConfiguration.allowMethods": { default: [], same: anyCase },
    "corsConfiguration.allowOrigins": { default: [], same: anyCase },
    "corsConfiguration.exposeHeaders": { default: [], same: anyCase },
  },
  hooks: { userOf: hasChildren },
});
