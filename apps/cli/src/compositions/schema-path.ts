/** Follows a field path through a schema. */
import { type Schema, splitApiVersion } from "@hawser/catalog";
import type { Fields } from "@hawser/runtime";
import type { KnownKind } from "../manifests/kinds.ts";
import type { FieldPath } from "../manifests/manifest.ts";
import { closest } from "../manifests/spelling.ts";
import { formatFieldPath, WILDCARD } from "./field-path.ts";

export interface DeadEnd {
  /** Why the path leads nowhere. */
  reason: string;
  /** The part of the path that is sound, and then the field that was probably meant. */
  meant: FieldPath;
}

const SINGLE_BLOCK = "; a single block is a list in older API versions and a map in newer ones";

/** With the status, which a manifest cannot set but a patch can read. */
export function schemaWithStatus(kind: KnownKind, base: Fields): Schema {
  const { version } = splitApiVersion(String(base.apiVersion));
  const served = kind.crd?.spec.versions.find(({ name }) => name === version);
  const status = served?.schema.openAPIV3Schema.properties?.status ?? {};
  return { ...kind.schema, properties: { ...kind.schema.properties, status } };
}

/** The schema at the end of the path. With `expands`, a wildcard stands for every item or key. */
export function follow(root: Schema, path: FieldPath, expands = false): { schema: Schema } | DeadEnd {
  let schema = root;
  for (const [depth, step] of path.entries()) {
    if (schema.type === undefined && !schema.properties) return { schema: {} };
    const next = expands && step === WILDCARD ? anyChild(schema) : childSchema(schema, step);
    if (!next) return deadEnd(schema, path, depth);
    schema = next;
  }
  return { schema };
}

function anyChild(schema: Schema): Schema | undefined {
  if (schema.properties) return {};
  return childSchema(schema, schema.type === "array" ? 0 : WILDCARD);
}

function childSchema(schema: Schema, step: string | number): Schema | undefined {
  const { type = "object", properties = {}, additionalProperties: others, items = {} } = schema;
  if (typeof step === "number") return type === "array" ? items : undefined;
  if (type !== "object") return undefined;
  if (Object.hasOwn(properties, step)) return properties[step];
  if (typeof others === "object") return others;
  return others === true || schema["x-kubernetes-preserve-unknown-fields"] === true ? {} : undefined;
}

function deadEnd(schema: Schema, path: FieldPath, depth: number): DeadEnd {
  const sound = path.slice(0, depth);
  const holder = depth > 0 ? formatFieldPath(sound) : "the object";
  const step = path[depth] ?? "";
  const { type = "object", properties = {} } = schema;
  if (type === "array") {
    const isIndex = /^\d+$/.test(String(step));
    const meant = [...sound, isIndex ? Number(step) : 0, ...path.slice(isIndex ? depth + 1 : depth)];
    if (step === WILDCARD) return { reason: "only the toFieldPath of a plain patch may have [*]", meant: sound };
    return { reason: `${holder} is a list, so write ${formatFieldPath(meant)}`, meant: sound };
  }
  if (type !== "object") {
    const isDottedKey = /^(labels|annotations|matchLabels|tags)$/.test(String(sound.at(-2)));
    const meant = [...sound.slice(0, -1), path.slice(depth - 1).join(".")];
    const hint = isDottedKey ? `; a key with dots goes in brackets, as in ${formatFieldPath(meant)}` : "";
    return { reason: `${holder} is a single value${hint}`, meant: isDottedKey ? meant : sound };
  }
  if (typeof step === "number") {
    return { reason: `${holder} is a map, not a list${schema.properties ? SINGLE_BLOCK : ""}`, meant: sound };
  }
  const slip = closest(step, Object.keys(properties));
  const home = Object.keys(properties).find((key) => Object.hasOwn(properties[key]?.properties ?? {}, step));
  const reason = `${holder} has no field ${step}`;
  if (slip !== undefined) return { reason: `${reason}; did you mean "${slip}"?`, meant: [...sound, slip] };
  if (home === undefined || /(Ref|Selector)$/.test(home)) return { reason, meant: [...sound, step] };
  return { reason: `${reason}; it is under ${formatFieldPath([...sound, home])}`, meant: [...sound, home, step] };
}
