import { defineKind, identifierFromProvider, ref, sameJson } from "@hawser/binding";
import type { ModelTypes } from "../../../generated/model.types.ts";
import family from "../../family.ts";

export default defineKind<ModelTypes>(family, "Model", {
  terraform: "aws_apigatewayv2_model",
  externalName: identifierFromProvider("ModelId", { within: "apiId", uniqueBy: "name" }),
  create: "CreateModel",
  read: "GetModel",
  list: "GetModels",
  update: "UpdateModel",
  delete: "DeleteModel",
  fields: {
    apiId: { ref: ref("API") },
    schema: { same: sameJson },
  },
});
