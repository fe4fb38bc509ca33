import { byListing, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { APIMappingTypes } from "../../../generated/api-mapping.types.ts";
import { updateNeedsApi } from "./hooks.ts";

export default kind<APIMappingTypes>("APIMapping", {
  terraform: "aws_apigatewayv2_api_mapping",
  externalName: identifierFromProvider("ApiMappingId", { within: "domainName", uniqueBy: "apiMappingKey" }),
  create: "CreateApiMapping",
  read: "GetApiMapping",
  list: "GetApiMappings",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateApiMapping",
  delete: "DeleteApiMapping",
  notFound: ["NotFoundException"],
  references: {
    apiId: ref("API"),
    domainName: ref("DomainName"),
    stage: ref("Stage", { from: "status.atProvider.id" }),
  },
  createOnly: ["apiId"],
  // Half of the edit would serve one stage under the key meant for another.
  together: [["apiMappingKey", "stage"]],
  hooks: { beforeUpdate: updateNeedsApi },
});
