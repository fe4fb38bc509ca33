import type { KMS } from "@aws-sdk/client-kms";
import { AwsError, type Mends, respellPolicy } from "@hawser/stand-in";
import { isScheduled, type Key, keyOf, keyToWrite, type Kms, type State, unsupported } from "./state.ts";

/** moto takes any text for a policy. */
function stored(policy: string | undefined, { partition }: Kms): string | undefined {
  try {
    JSON.parse(policy ?? "{}");
  } catch {
    throw new AwsError("MalformedPolicyDocumentException", "The policy is not JSON.");
  }
  return respellPolicy(policy, partition);
}

function checkOrigin(key: Key): Key {
  const { Origin = "" } = key.metadata;
  if (Origin !== "AWS_KMS") throw unsupported(key, `origin is ${Origin} which is not valid for this operation`);
  return key;
}

/** moto rotates any key, and drops the period. */
async function rotate(context: Kms, name: string | undefined, days: number | undefined): Promise<object> {
  const key = checkOrigin(await keyToWrite(context, name, "Disabled"));
  if (key.metadata.KeySpec !== "SYMMETRIC_DEFAULT" || key.extras.kind !== "Key")
    throw unsupported(key, "cannot be set to rotate");
  if (days !== undefined && (days < 90 || days > 2560))
    throw new AwsError("ValidationException", "RotationPeriodInDays must be from 90 to 2560.");
  key.extras.shared.rotationDays = days;
  return {};
}

export const keyMends: Mends<KMS, State> = {
  // moto drops the custom key store.
  async CreateKey({ Policy, CustomKeyStoreId, XksKeyId, ...input }, context) {
    const policy = stored(Policy, context);
    const { KeyMetadata } = await context.moto.createKey({ KeyUsage: "ENCRYPT_DECRYPT", ...input });
    const shown = { CustomKeyStoreId, XksKeyConfiguration: XksKeyId === undefined ? undefined : { Id: XksKeyId } };
    const kind = input.Origin === "EXTERNAL" ? "ExternalKey" : "Key";
    context.state.keys.set(KeyMetadata?.KeyId, { kind, shown, policy, shared: {} });
    return { KeyMetadata: (await keyOf(context, KeyMetadata?.KeyId)).metadata };
  },
  // moto copies any key over whatever is there, with the primary's settings in place of the request's.
  async ReplicateKey({ KeyId: name, ReplicaRegion = "", Policy, Description = "", Tags }, context) {
    const primary = await keyToWrite(context, name, "Disabled");
    const { KeyId, extras, metadata } = primary;
    if (metadata.MultiRegionConfiguration?.MultiRegionKeyType !== "PRIMARY")
      throw unsupported(primary, "is not a multi-region primary key");
    const there = context.inRegion(ReplicaRegion);
    if (there.state.keys.has(KeyId))
      throw new AwsError("AlreadyExistsException", `${there.arn(`key/${KeyId}`)} already exists.`);
    const policy = stored(Policy, context);
    await context.moto.replicateKey({ KeyId, ReplicaRegion });
    await there.moto.updateKeyDescription({ KeyId, Description });
    if (Tags?.length) await there.moto.tagResource({ KeyId, Tags });
    const kind = extras.kind === "Key" ? "ReplicaKey" : "ReplicaExternalKey";
    there.state.keys.set(KeyId, { kind, policy, shared: extras.shared, replicating: there.wait("replicateKey") });
    return { ReplicaKeyMetadata: (await keyOf(there, KeyId)).metadata, ReplicaTags: Tags };
  },
  DescribeKey: async ({ KeyId }, context) => ({ KeyMetadata: (await keyOf(context, KeyId)).metadata }),
  async GetKeyPolicy({ KeyId: name, PolicyName = "default" }, context) {
    const { KeyId, extras } = await keyOf(context, name);
    return { PolicyName, Policy: extras.policy ?? (await context.moto.getKeyPolicy({ KeyId, PolicyName })).Policy };
  },
  async PutKeyPolicy({ KeyId, Policy }, context) {
    (await keyOf(context, KeyId)).extras.policy = stored(Policy, context);
    return {};
  },
  async GetKeyRotationStatus({ KeyId }, context) {
    const days = checkOrigin(await keyOf(context, KeyId)).extras.shared.rotationDays;
    return { KeyId, KeyRotationEnabled: days !== undefined, RotationPeriodInDays: days };
  },
  EnableKeyRotation: ({ KeyId, RotationPeriodInDays = 365 }, context) => rotate(context, KeyId, RotationPeriodInDays),
  DisableKeyRotation: ({ KeyId }, context) => rotate(context, KeyId, undefined),
  EnableKey: async ({ KeyId }, context) =>
    context.moto.enableKey({ KeyId: (await keyToWrite(context, KeyId, "PendingImport")).KeyId }),
  DisableKey: async ({ KeyId }, context) =>
    context.moto.disableKey({ KeyId: (await keyToWrite(context, KeyId, "PendingImport")).KeyId }),
  UpdateKeyDescription: (input, context) =>
    keyToWrite(context, input.KeyId).then(() => context.moto.updateKeyDescription(input)),
  TagResource: (input, context) => keyToWrite(context, input.KeyId).then(() => context.moto.tagResource(input)),
  UntagResource: (input, context) => keyToWrite(context, input.KeyId).then(() => context.moto.untagResource(input)),
  Encrypt: (input, context) =>
    keyToWrite(context, input.KeyId, "Disabled", "PendingImport").then(() => context.moto.encrypt(input)),
  // moto ignores a window that is out of range.
  async ScheduleKeyDeletion({ KeyId: name, PendingWindowInDays = 30 }, context) {
    if (PendingWindowInDays < 7 || PendingWindowInDays > 30)
      throw new AwsError("ValidationException", "PendingWindowInDays must be from 7 to 30.");
    const { KeyId } = await keyToWrite(context, name);
    await context.moto.scheduleKeyDeletion({ KeyId, PendingWindowInDays });
    const { Arn, KeyState, DeletionDate } = (await keyOf(context, KeyId)).metadata;
    return { KeyId: Arn, KeyState, DeletionDate, PendingWindowInDays };
  },
  async CancelKeyDeletion({ KeyId: name }, context) {
    const { KeyId, metadata } = await keyOf(context, name);
    if (!isScheduled(metadata)) throw new AwsError("KMSInvalidStateException", `${KeyId} is not pending deletion.`);
    return context.moto.cancelKeyDeletion({ KeyId });
  },
};
