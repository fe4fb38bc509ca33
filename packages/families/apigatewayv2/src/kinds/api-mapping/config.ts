import { createOnly, defineKind, identifierFromProvider, ref } from "@hawser/binding";
import type { APIMappingTypes } from "../../../generated/api-mapping.types.ts";
import family from "../../family.ts";

export default defineKind<APIMappingTypes>(family, "APIMapping", {
  terraform: "aws_apigatewayv2_api_mapping",
  externalName: identifierFromProvider("ApiMappingId", { within: "domainName", uniqueBy: "apiMappingKey" }),
  create: "CreateApiMapping",
  read: "GetApiMapping",
  list: "GetApiMappings",
  update: "UpdateApiMapping",
  delete: "DeleteApiMapping",
  oneWritePer: undefined,
  fields: {
    apiId: { ref: ref("API"), update: createOnly },
    domainName: { ref: ref("DomainName") },
    // Half of the edit would serve one stage under the key meant for another.
    apiMappingKey: { together: "mapping" },
    stage: { ref: ref("Stage", { from: "status.atProvider.id" }), together: "mapping" },
  },
});
