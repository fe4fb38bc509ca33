import { createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { APIMappingTypes } from "../../../generated/api-mapping.types.ts";
import family from "../../family.ts";

export default defineKind<APIMappingTypes>(family, "APIMapping", {
  externalName: identifierFromProvider("ApiMappingId", { within: "domainName", uniqueBy: "apiMappingKey" }),
  create: "CreateApiMapping",
  read: "GetApiMapping",
  list: "GetApiMappings",
  update: "UpdateApiMapping",
  delete: "DeleteApiMapping",
  oneWritePer: undefined,
  fields: {
    apiId: { update: createOnly },
    // Half of the edit would serve one stage under the key meant for another.
    apiMappingKey: { together: "mapping" },
    stage: { together: "mapping" },
  },
});
