import { byListing, identifierFromProvider, kind, ref, sameJson } from "@hawser/binding";
import type { ModelTypes } from "../../../generated/model.types.ts";

export default kind<ModelTypes>("Model", {
  terraform: "aws_apigatewayv2_model",
  externalName: identifierFromProvider("ModelId", { within: "apiId", uniqueBy: "name" }),
  create: "CreateModel",
  read: "GetModel",
  list: "GetModels",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateModel",
  delete: "DeleteModel",
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  references: { apiId: ref("API") },
  fields: { schema: { same: sameJson } },
});
