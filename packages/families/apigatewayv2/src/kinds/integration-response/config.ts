import { defineKind, identifierFromProvider, ref } from "@hawser/binding";
import type { IntegrationResponseTypes } from "../../../generated/integration-response.types.ts";
import family from "../../family.ts";

export default defineKind<IntegrationResponseTypes>(family, "IntegrationResponse", {
  terraform: "aws_apigatewayv2_integration_response",
  externalName: identifierFromProvider("IntegrationResponseId", {
    within: ["apiId", "integrationId"],
    uniqueBy: "integrationResponseKey",
  }),
  create: "CreateIntegrationResponse",
  read: "GetIntegrationResponse",
  list: "GetIntegrationResponses",
  update: "UpdateIntegrationResponse",
  delete: "DeleteIntegrationResponse",
  fields: {
    apiId: { ref: ref("API") },
    integrationId: { ref: ref("Integration") },
    contentHandlingStrategy: { remove: { clearTo: "" } },
  },
});
