import { defineKind, identifierFromProvider, sameJson } from "@hawser/binding";
import type { ModelTypes } from "../../../generated/model.types.ts";
import family from "../../family.ts";

export default defineKind<ModelTypes>(family, "Model", {
  externalName: identifierFromProvider("ModelId", { within: "apiId", uniqueBy: "name" }),
  create: "CreateModel",
  read: "GetModel",
  list: "GetModels",
  update: "UpdateModel",
  delete: "DeleteModel",
  fields: {
    schema: { same: sameJson },
  },
});
