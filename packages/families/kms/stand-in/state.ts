import type { KeyMetadata, KMS } from "@aws-sdk/client-kms";
import { AwsError, type Context, type Wait } from "@hawser/stand-in";

/** What moto does not keep of a key. */
export interface KeyExtras {
  kind: "Key" | "ExternalKey" | "ReplicaKey" | "ReplicaExternalKey";
  shown?: Pick<KeyMetadata, "CustomKeyStoreId" | "XksKeyConfiguration">;
  /** moto's own check of a policy ignores principals and conditions, so it is never shown one. */
  policy?: string | undefined;
  replicating?: Wait;
  /** A primary and its replicas have the same object. */
  shared: { rotationDays?: number | undefined; materialDigest?: string };
  /** Set while the key has imported material. */
  imported?: { ValidTo: Date | undefined } | undefined;
}

export class State {
  readonly keys = new Map<string | undefined, KeyExtras>();
  /** By grant id. `key` is spelt as it was in the request. */
  readonly grants = new Map<string | undefined, { key: string; request: string; token: string; created: Date }>();
}

export type Kms = Context<KMS, State>;

export interface Key {
  KeyId: string;
  metadata: KeyMetadata;
  extras: KeyExtras;
}

/** moto shows an external key as enabled from the start, and a primary as a replica once it has one. */
export async function keyOf({ moto, state }: Kms, name: string | undefined): Promise<Key> {
  const { KeyId = "", ...inMoto } = (await moto.describeKey({ KeyId: name })).KeyMetadata ?? {};
  const known = state.keys.get(KeyId);
  const extras = known ?? { kind: "Key", shared: {} };
  const { kind, imported, replicating, shown } = extras;
  // The keys behind AWS's own aliases are made by moto alone.
  const metadata: KeyMetadata = { KeyId, ...inMoto, ...shown, KeyManager: known ? "CUSTOMER" : "AWS" };
  const regions = metadata.MultiRegionConfiguration;
  const isReplica = kind.startsWith("Replica");
  if (regions) regions.MultiRegionKeyType = isReplica ? "REPLICA" : "PRIMARY";
  if (imported) {
    metadata.ValidTo = imported.ValidTo;
    metadata.ExpirationModel = imported.ValidTo ? "KEY_MATERIAL_EXPIRES" : "KEY_MATERIAL_DOES_NOT_EXPIRE";
  }
  if (metadata.KeyState === "PendingDeletion") {
    if (!isReplica && regions?.ReplicaKeys?.length)
      Object.assign(metadata, { KeyState: "PendingReplicaDeletion", DeletionDate: undefined });
  } else if (replicating?.isOver() === false) metadata.KeyState = "Creating";
  else if (metadata.Origin === "EXTERNAL" && !imported) metadata.KeyState = "PendingImport";
  metadata.Enabled = metadata.KeyState === "Enabled";
  metadata.MultiRegion ??= false;
  return { KeyId, metadata, extras };
}

export const isScheduled = ({ KeyState = "Enabled" }: KeyMetadata): boolean => KeyState.endsWith("Deletion");

/** moto takes any call in any state. No write suits a key that is being made or is scheduled for deletion. */
export async function keyToWrite(
  context: Kms,
  name: string | undefined,
  ...refused: ("Disabled" | "PendingImport")[]
): Promise<Key> {
  const key = await keyOf(context, name);
  const { Arn = "", KeyState } = key.metadata;
  const invalid = (words: string): AwsError => new AwsError("KMSInvalidStateException", `${Arn} is ${words}.`);
  if (isScheduled(key.metadata)) throw invalid("pending deletion");
  if (KeyState === "Creating") throw invalid("creating");
  if (!refused.some((each) => each === KeyState)) return key;
  throw KeyState === "Disabled" ? new AwsError("DisabledException", `${Arn} is disabled.`) : invalid("pending import");
}

export const unsupported = ({ metadata: { Arn = "" } }: Key, why: string): AwsError =>
  new AwsError("UnsupportedOperationException", `${Arn} ${why}.`);
