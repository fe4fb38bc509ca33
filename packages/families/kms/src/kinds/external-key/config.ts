import { createOnly } from "@hawser/binding";
import { materialFields, materialHooks } from "../../key-material.ts";
import { defineKey } from "../../keys.ts";
import { primaryHooks } from "../../primary-keys.ts";

export default defineKey("ExternalKey", {
  create: "CreateKey",
  createWith: { Origin: "EXTERNAL" },
  uses: ["GetParametersForImport", "ImportKeyMaterial"],
  fields: {
    ...materialFields,
    keySpec: { update: createOnly },
    keyUsage: { update: createOnly },
    multiRegion: { zero: "notOnCreate", update: createOnly },
  },
  hooks: { ...primaryHooks, ...materialHooks },
});
