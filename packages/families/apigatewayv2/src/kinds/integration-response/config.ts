import { defineKind, identifierFromProvider } from "@hawser/binding";
import type { IntegrationResponseTypes } from "../../../generated/integration-response.types.ts";
import family from "../../family.ts";

export default defineKind<IntegrationResponseTypes>(family, "IntegrationResponse", {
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
    contentHandlingStrategy: { remove: { clearTo: "" } },
  },
});
