import { byListing, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { IntegrationResponseTypes } from "../../../generated/integration-response.types.ts";

export default kind<IntegrationResponseTypes>("IntegrationResponse", {
  terraform: "aws_apigatewayv2_integration_response",
  externalName: identifierFromProvider("IntegrationResponseId", {
    within: ["apiId", "integrationId"],
    uniqueBy: "integrationResponseKey",
  }),
  create: "CreateIntegrationResponse",
  read: "GetIntegrationResponse",
  list: "GetIntegrationResponses",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateIntegrationResponse",
  delete: "DeleteIntegrationResponse",
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  references: { apiId: ref("API"), integrationId: ref("Integration") },
  fields: { contentHandlingStrategy: { remove: { clearTo: "" } } },
});
