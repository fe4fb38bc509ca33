/** The four kinds of key are one resource in KMS, told apart by where its material is from and whether it is a replica. */
import type { KeyMetadata } from "@aws-sdk/client-kms";
import type * as Types from "../generated/index.ts";

export const KEY_KINDS = ["Key", "ExternalKey", "ReplicaKey", "ReplicaExternalKey"] as const;
export type KeyKind = (typeof KEY_KINDS)[number];

type Every = Types.KeyTypes | Types.ExternalKeyTypes | Types.ReplicaKeyTypes | Types.ReplicaExternalKeyTypes;

/** What code that serves several of them may count on. */
export interface AnyKey {
  parameters: Types.KeyTypes["parameters"] &
    Types.ExternalKeyTypes["parameters"] &
    Types.ReplicaExternalKeyTypes["parameters"] & { keyMaterialBase64?: string };
  observation: Types.KeyTypes["observation"] & Types.ExternalKeyTypes["observation"];
  resource: KeyMetadata;
  path: Every["path"];
  operations: Types.KeyTypes["operations"] &
    Types.ExternalKeyTypes["operations"] &
    Types.ReplicaExternalKeyTypes["operations"];
}

export function kindOf({ Origin, MultiRegionConfiguration }: KeyMetadata): KeyKind {
  const isReplica = MultiRegionConfiguration?.MultiRegionKeyType === "REPLICA";
  if (Origin === "EXTERNAL") return isReplica ? "ReplicaExternalKey" : "ExternalKey";
  return isReplica ? "ReplicaKey" : "Key";
}

/** As in Terraform, a Key may also hold a key whose material was imported. */
export const canHold = (kind: KeyKind, key: KeyMetadata): boolean =>
  kindOf(key) === kind || (kind === "Key" && kindOf(key) === "ExternalKey");
