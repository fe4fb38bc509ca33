import { materialFields, materialHooks } from "../../key-material.ts";
import { defineKey } from "../../keys.ts";
import { primaryKeyArn, replicaHooks, replicaName } from "../../replicas.ts";

export default defineKey("ReplicaExternalKey", {
  externalName: replicaName,
  create: "ReplicateKey",
  uses: ["GetParametersForImport", "ImportKeyMaterial"],
  fields: { ...materialFields, primaryKeyArn },
  hooks: { ...replicaHooks, ...materialHooks },
});
