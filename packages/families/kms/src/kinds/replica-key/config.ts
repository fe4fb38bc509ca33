import { defineKey, enabled, rotationStatus } from "../../keys.ts";
import { primaryKeyArn, replicaHooks, replicaName } from "../../replicas.ts";

export default defineKey("ReplicaKey", {
  externalName: replicaName,
  create: "ReplicateKey",
  fields: {
    primaryKeyArn,
    enabled: { ...enabled, default: true },
    keyRotationEnabled: { read: rotationStatus("KeyRotationEnabled") },
  },
  hooks: replicaHooks,
});
