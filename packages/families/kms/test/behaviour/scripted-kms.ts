/** A KMS of one region for the real reconciler on a virtual clock, which a test may change at will. */
import { constants, generateKeyPairSync, privateDecrypt } from "node:crypto";
import { AwsError } from "@hawser/aws";
import { ANNOTATIONS } from "@hawser/runtime";
import { refusal, Scripted, timeout } from "../../../../../test/simulation/mapper/scripted.ts";
import { family } from "../../generated/index.ts";

export * from "../../../../../test/simulation/mapper/scripted.ts";

export const arnOf = (id: string, region = "us-east-1") => `arn:aws:kms:${region}:111111111111:key/${id}`;
export const named = (name: string) => ({ annotations: { [ANNOTATIONS.externalName]: name } });
export const secretRef = (key: string) => ({ name: "input", namespace: "default", key });
export const denied = () =>
  new AwsError({ code: "AccessDeniedException", detail: "by its policy", class: "denied", outcome: "none" });

export const scripted = (kind: string, script = {}) =>
  new Scripted(
    family.kinds.find(({ table }) => table.kind === kind)!,
    script,
  );

export function loseAnswerOnce(s: Scripted, operation: string) {
  const answer = s.script[operation]!;
  s.script[operation] = (input) => {
    (s.script[operation] = answer)(input);
    throw timeout();
  };
}

export const keyWith = (KeyId: string, more: object = {}) => ({
  ...{ KeyId, Arn: arnOf(KeyId), KeyState: "Enabled", Origin: "AWS_KMS", Description: "", Tags: [] },
  ...{ KeySpec: "SYMMETRIC_DEFAULT", KeyUsage: "ENCRYPT_DECRYPT", Policy: '{"Statement":[]}', ...more },
});

export const replicaOf = (PrimaryKey: string) => ({
  MultiRegionConfiguration: { MultiRegionKeyType: "REPLICA", PrimaryKey: { Arn: PrimaryKey } },
});

const pair = generateKeyPairSync("rsa", { modulusLength: 2048 });

/** A key with `closed` denies every call. */
export function withKeys(kind: string, ...existing: any[]) {
  const keys: Record<string, any> = Object.fromEntries(existing.map((key) => [key.KeyId, key]));
  const on = (act: (key: any, input: any) => unknown) => (input) => {
    const key = keys[input.KeyId];
    if (!key) throw refusal("NotFoundException");
    if (key.closed) throw denied();
    return act(key, input);
  };
  const set = (change: (input: any) => object) => on((key, input) => void Object.assign(key, change(input)));
  const rotate = (days: (input: any) => number | undefined) =>
    on((key, input) => {
      if (key.KeyState === "Disabled") throw refusal("DisabledException");
      key.days = days(input);
    });
  const make = (id: string, input: any, more = {}) =>
    (keys[id] = keyWith(id, {
      ...input,
      KeyId: id,
      ...(input.Origin === "EXTERNAL" && { KeyState: "PendingImport" }),
      ...more,
    }));

  const s = scripted(kind, {
    CreateKey: (input) => ({
      KeyMetadata: make(`made${s.operations.filter((name) => name === "CreateKey").length}`, input),
    }),
    ReplicateKey: (input) => ({
      ReplicaKeyMetadata: make(input.KeyId, input, replicaOf(arnOf(input.KeyId, "eu-west-1"))),
    }),
    ListKeys({ Marker = "0" }) {
      const ids = Object.keys(keys);
      const next = +Marker + 12;
      return { Keys: ids.slice(+Marker, next).map((KeyId) => ({ KeyId })), NextMarker: ids[next] && String(next) };
    },
    DescribeKey: on(({ Tags, Policy, ...key }) => ({ KeyMetadata: { ...key, Enabled: key.KeyState === "Enabled" } })),
    GetKeyPolicy: on(({ Policy }) => ({ Policy })),
    ListResourceTags: on(({ Tags }) => ({ Tags })),
    UntagResource: on(
      (key, { TagKeys }) => void (key.Tags = key.Tags.filter(({ TagKey }) => !TagKeys.includes(TagKey))),
    ),
    GetKeyRotationStatus: on(({ days, Origin, KeySpec }) => {
      if (Origin !== "AWS_KMS" || KeySpec !== "SYMMETRIC_DEFAULT") throw refusal("UnsupportedOperationException");
      return { KeyRotationEnabled: days !== undefined, RotationPeriodInDays: days };
    }),
    EnableKeyRotation: rotate(({ RotationPeriodInDays = 365 }) => RotationPeriodInDays),
    DisableKeyRotation: rotate(() => undefined),
    EnableKey: set(() => ({ KeyState: "Enabled" })),
    DisableKey: set(() => ({ KeyState: "Disabled" })),
    PutKeyPolicy: set(({ Policy }) => ({ Policy })),
    ScheduleKeyDeletion: on((key) => {
      key.KeyState = key.MultiRegionConfiguration?.ReplicaKeys ? "PendingReplicaDeletion" : "PendingDeletion";
    }),
    GetParametersForImport: () => ({ PublicKey: pair.publicKey.export({ format: "der", type: "spki" }) }),
    ImportKeyMaterial: on((key, { EncryptedKeyMaterial, ValidTo }) => {
      const options = { key: pair.privateKey, padding: constants.RSA_PKCS1_OAEP_PADDING, oaepHash: "sha256" };
      const material = privateDecrypt(options, EncryptedKeyMaterial).toString("hex");
      if ((key.material ?? material) !== material) throw refusal("IncorrectKeyMaterialException");
      Object.assign(key, { material, ValidTo, KeyState: "Enabled" });
    }),
  });
  return { s, keys };
}
