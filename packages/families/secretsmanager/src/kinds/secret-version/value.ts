import type { ResourceContext } from "@hawser/binding";
import { asText, type Fields, Refusal } from "@hawser/runtime";
import type { SecretVersionTypes } from "../../../generated/secret-version.types.ts";

const FIELDS = ["secretString", "secretStringWo", "secretBinary"];

/** Refuses what would reach AWS as other bytes than the Secret holds. No message quotes the value. */
export function checkValue<Parameters extends object>(parameters: Parameters): Parameters {
  const given = FIELDS.filter((field) => (parameters as Fields)[field] !== undefined);
  const refs = given.map((field) => `${field}SecretRef`).join(" and ");
  if (given.length > 1) throw new Refusal(`${refs} cannot be used together`);
  const [field = ""] = given;
  const value = asText((parameters as Fields)[field]) ?? "";
  if (field === "secretBinary" && Buffer.from(value, "base64").toString("base64") !== value.replace(/\s/g, ""))
    throw new Refusal(`${refs}: the value is not base64. The Secret must hold the bytes as base64 text`);
  // Reading a Secret as text puts this character in place of each byte that is not UTF-8.
  if (value.includes("\uFFFD"))
    throw new Refusal(`${refs}: the value is not UTF-8 text. For bytes, use secretBinarySecretRef`);
  return parameters;
}

export async function holdsValue(
  { call, place, resource: { VersionId } }: ResourceContext<SecretVersionTypes>,
  { id, value }: { id: string; value: string },
): Promise<boolean> {
  const { SecretString, SecretBinary } = await call("GetSecretValue", { SecretId: place.secretId, VersionId });
  if (id !== "secretBinary") return SecretString === value;
  return SecretBinary !== undefined && Buffer.from(value, "base64").equals(SecretBinary);
}
