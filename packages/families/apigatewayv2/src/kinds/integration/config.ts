import { arnOf, createOnly, defineKind, exact, identifierFromProvider, keyedBy, ref } from "@hawser/binding";
import type { IntegrationTypes } from "../../../generated/integration.types.ts";
import family from "../../family.ts";
import { refuseManaged } from "../../quick-create.ts";
import {
  blankRemovedRequestParameters,
  blankRemovedResponseParameters,
  responseParametersInUse,
  routedTo,
  sameResponseParameters,
  subtypeNeedsAll,
} from "./hooks.ts";

export default defineKind<IntegrationTypes>(family, "Integration", {
  terraform: "aws_apigatewayv2_integration",
  versions: ["v1beta1", "v1beta2"],
  externalName: identifierFromProvider("IntegrationId", { within: "apiId" }),
  token: { field: "description" },
  create: "CreateIntegration",
  read: "GetIntegration",
  list: "GetIntegrations",
  update: "UpdateIntegration",
  delete: "DeleteIntegration",
  uses: ["GetRoutes"],
  fields: {
    apiId: { ref: ref("API") },
    credentialsArn: { ref: arnOf("iam/Role") },
    integrationUri: { ref: ref("lambda/Function", { from: "status.atProvider.invokeArn" }), together: "connection" },
    connectionType: { default: "INTERNET", together: "connection" },
    connectionId: {
      ref: ref("VPCLink", { from: "status.atProvider.id" }),
      sendWith: ["connectionType"],
      together: "connection",
    },
    contentHandlingStrategy: { remove: { clearTo: "" } },
    integrationMethod: { remove: "keep" },
    passthroughBehavior: {
      remove: { clearTo: "WHEN_NO_MATCH" },
      same: exact((want, have) => want === (have ?? "WHEN_NO_MATCH")),
    },
    payloadFormatVersion: { default: "1.0" },
    timeoutMilliseconds: { sdk: "TimeoutInMillis", zero: "unset" },
    requestParameters: { adjust: blankRemovedRequestParameters, zero: "notOnCreate" },
    responseParameters: {
      as: keyedBy("statusCode", "mappings"),
      read: responseParametersInUse,
      adjust: blankRemovedResponseParameters,
      zero: "notOnCreate",
      sameList: exact(sameResponseParameters),
    },
    tlsConfig: { remove: { clearTo: {} }, neededForReady: true, together: "connection" },
    integrationSubtype: { update: createOnly },
    integrationType: { update: createOnly },
  },
  hooks: { read: refuseManaged, beforeUpdate: subtypeNeedsAll, userOf: routedTo },
});
