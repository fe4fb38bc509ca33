import { arnOf, byListing, exact, identifierFromProvider, keyedBy, kind, ref } from "@hawser/binding";
import type { IntegrationTypes } from "../../../generated/integration.types.ts";
import { refuseManaged } from "../../quick-create.ts";
import {
  blankRemovedRequestParameters,
  blankRemovedResponseParameters,
  responseParametersInUse,
  routedTo,
  sameResponseParameters,
  subtypeNeedsAll,
} from "./hooks.ts";

export default kind<IntegrationTypes>("Integration", {
  terraform: "aws_apigatewayv2_integration",
  versions: ["v1beta1", "v1beta2"],
  externalName: identifierFromProvider("IntegrationId", { within: "apiId" }),
  token: { field: "description" },
  create: "CreateIntegration",
  read: "GetIntegration",
  list: "GetIntegrations",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateIntegration",
  delete: "DeleteIntegration",
  uses: ["GetRoutes"],
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  references: {
    apiId: ref("API"),
    connectionId: ref("VPCLink", { from: "status.atProvider.id" }),
    credentialsArn: arnOf("iam/Role"),
    integrationUri: ref("lambda/Function", { from: "status.atProvider.invokeArn" }),
  },
  createOnly: ["integrationType", "integrationSubtype"],
  together: [["connectionId", "connectionType", "integrationUri", "tlsConfig"]],
  neededForReady: ["tlsConfig"],
  fields: {
    connectionType: { default: "INTERNET" },
    connectionId: { sendWith: ["connectionType"] },
    contentHandlingStrategy: { remove: { clearTo: "" } },
    integrationMethod: { remove: "keep" },
    passthroughBehavior: {
      remove: { clearTo: "WHEN_NO_MATCH" },
      same: exact((want, have) => want === (have ?? "WHEN_NO_MATCH")),
    },
    payloadFormatVersion: { default: "1.0" },
    timeoutMilliseconds: { sdk: "TimeoutInMillis", zero: "unset" },
    requestParameters: { zero: "notOnCreate", adjust: blankRemovedRequestParameters },
    responseParameters: {
      as: keyedBy("statusCode", "mappings"),
      read: responseParametersInUse,
      zero: "notOnCreate",
      sameList: exact(sameResponseParameters),
      adjust: blankRemovedResponseParameters,
    },
    tlsConfig: { remove: { clearTo: {} } },
  },
  hooks: { read: refuseManaged, beforeUpdate: subtypeNeedsAll, userOf: routedTo },
});
