/** The fields and hooks of keys whose material is imported. */
import { afterCreate, byHook } from "@hawser/binding";
import type { FieldDefinitions, Hooks, Sides, UpdateContext } from "@hawser/binding";
import { asText, Refusal } from "@hawser/runtime";
import type { AnyKey } from "./key-types.ts";
import { enabled } from "./keys.ts";
import { algorithmFor, decodeMaterial, wrap } from "./wrapping.ts";

/** Date would also take a time without a zone, and read it in the machine's. */
function expiryOf(validTo: string): Date {
  const time = new Date(validTo);
  if (/T.+(Z|[+-]\d\d:\d\d)$/i.test(validTo) && !Number.isNaN(time.getTime())) return time;
  throw new Refusal(`validTo is "${validTo}", which is not a time such as 2026-01-31T12:00:00Z`);
}

/** KMS takes only the material that the key had before, so an edited Secret is refused and loses nothing. */
async function importMaterial({ call, resource, want, spec, changed }: UpdateContext<AnyKey>): Promise<void> {
  if (want.keyMaterialBase64 === undefined)
    throw new Refusal("validTo changes only when the key material is imported again; set keyMaterialBase64SecretRef");
  const { KeyId } = resource;
  const material = decodeMaterial(want.keyMaterialBase64);
  // An expiry that the spec never named is not ours to lift.
  const kept = changed.has("validTo") ? undefined : resource.ValidTo;
  const ValidTo = spec.validTo === undefined ? kept : expiryOf(spec.validTo);
  const { PublicKey = new Uint8Array(), ImportToken } = await call("GetParametersForImport", {
    KeyId,
    WrappingAlgorithm: algorithmFor(material),
    WrappingKeySpec: "RSA_2048",
  });
  await call("ImportKeyMaterial", {
    KeyId,
    ImportToken,
    EncryptedKeyMaterial: wrap(material, PublicKey),
    ExpirationModel: ValidTo ? "KEY_MATERIAL_EXPIRES" : "KEY_MATERIAL_DOES_NOT_EXPIRE",
    ValidTo,
  });
}

const secondOf = (time: unknown): number => Math.floor(Date.parse(asText(time) ?? "") / 1000);
const sameTime = (want: unknown, have: unknown): boolean => secondOf(want) === secondOf(have);

/** Deleting its material is how a person shuts a key off at once, so only an edit imports it again. */
const sameExpiry = Object.assign(
  (want: unknown, have: unknown, { resource, strict }: Sides<AnyKey>): boolean =>
    sameTime(want, have) || (resource.KeyState === "PendingImport" && !strict),
  { surely: sameTime },
);

export const materialFields: FieldDefinitions<AnyKey> = {
  enabled,
  keyMaterialBase64: { create: afterCreate, update: importMaterial, together: "material" },
  validTo: {
    create: byHook,
    update: (context) => (context.changed.has("keyMaterialBase64") ? undefined : importMaterial(context)),
    same: sameExpiry,
    lateInit: false,
    together: "material",
  },
};

export const materialHooks: Hooks<AnyKey> = {
  // A key that is made and then cannot be filled would stay for a week at least.
  beforeCreate(parameters) {
    const { keyMaterialBase64, validTo } = parameters;
    if (keyMaterialBase64 !== undefined) decodeMaterial(keyMaterialBase64);
    if (validTo !== undefined) expiryOf(validTo);
    return parameters;
  },
  unusable: ({ resource, forProvider }) =>
    resource.KeyState === "PendingImport" && "keyMaterialBase64SecretRef" in forProvider
      ? "the key has no key material. If that has expired or was deleted, change validTo, or take " +
        "keyMaterialBase64SecretRef out and put it back, to import it again"
      : undefined,
};
