/** Tells a manifest, however broken, from a file that never was one. In doubt, a file is a manifest. */
import { FAMILIES, groupsOf } from "@hawser/catalog";
import { asFields } from "@hawser/runtime";
import { isRecord } from "./manifest.ts";
import { closest } from "./spelling.ts";

const ourGroup = new RegExp(`(?<![\\w.-])(${FAMILIES.flatMap(groupsOf).join("|").replaceAll(".", "\\.")})`, "i");

export const mentionsOurs = (text: unknown): boolean => typeof text === "string" && ourGroup.test(text);

const identityKeys = [/\bapiVersion["']? *:/i, /\bkind["']? *:/i, /\bmetadata["']? *:/i];
const hasManagedParts = (text: string): boolean => mentionsOurs(text) || /\bforProvider["']? *:/.test(text);

/** A first look, which spares parsing lock files and the like. */
export function mayHoldObjects(text: string): boolean {
  return identityKeys.filter((key) => key.test(text)).length >= 2 || hasManagedParts(text);
}

/** For text that does not parse. */
export function startsLikeObject(text: string): boolean {
  return /^(?:apiVersion|kind) *:|"apiVersion" *:/m.test(text) || hasManagedParts(text);
}

/** A tool's settings may have an apiVersion and a kind too, but seldom metadata. */
export function isMeantAsObject(value: unknown): boolean {
  // Without the spaces after its colons, a whole manifest is one string.
  if (typeof value === "string") return /\bapiVersion:/i.test(value);
  if (!isRecord(value)) return false;
  if ("forProvider" in asFields(value.spec)) return true;
  // A status with no spec is what a test observes.
  if ("status" in value && !("spec" in value)) return false;
  const keys = Object.keys(value);
  const [apiVersion, kind, metadata] = ["apiVersion", "kind", "metadata"].map((key) => closest(key, keys));
  if (apiVersion !== undefined && mentionsOurs(value[apiVersion])) return true;
  return metadata !== undefined && (apiVersion ?? kind) !== undefined;
}

/**
 * For text whose template marks break its YAML. One that has objects of ours could be a manifest with a value left to
 * fill in, or a Composition whose inline template has slipped, unless whole lines of it are template actions.
 */
export function isPlainlyTemplate(text: string): boolean {
  if (!mentionsOurs(text)) return true;
  return /^[ \t]*\{[{%]/m.test(text) && !/^[ \t]*template: *[|>]/m.test(text);
}
