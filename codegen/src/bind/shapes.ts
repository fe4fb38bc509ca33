import type { JsonShape } from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import type { SdkFacts } from "../facts.ts";

export type Type =
  | { is: "string" | "enum" | "number" | "boolean" | "time" | "document" | "blob" }
  | { is: "list" | "map"; of: Type }
  | Struct;

export interface Struct {
  is: "struct";
  name: string;
  /** A function, since shapes may contain themselves. */
  members(): Record<string, ShapeMember>;
}

export interface ShapeMember {
  type: Type;
  required: boolean;
  /** `Shape.Member`, the key of its description. */
  source: string;
}

const SCALARS = ["string", "enum", "number", "boolean", "time", "document", "blob"] as const;

export function structOf(sdk: SdkFacts, name = ""): Struct {
  const members = (): Record<string, ShapeMember> =>
    mapValues(sdk.shapes[name] ?? {}, (text, member) => ({
      type: parseType(sdk, text.replace(/!$/, "")),
      required: text.endsWith("!"),
      source: `${name}.${member}`,
    }));
  return { is: "struct", name, members };
}

function parseType(sdk: SdkFacts, text: string): Type {
  const [, container, inner] = /^(list|map)<(.*)>$/.exec(text) ?? [];
  if (inner) return { is: container === "list" ? "list" : "map", of: parseType(sdk, inner) };
  const scalar = SCALARS.find((name) => name === text);
  return scalar ? { is: scalar } : structOf(sdk, text);
}

export function describeType(type: Type): string {
  if (type.is === "struct") return type.name;
  return type.is === "list" || type.is === "map" ? `${type.is} of ${describeType(type.of)}` : type.is;
}

export interface Target {
  path: string[];
  type: Type;
  source?: string | undefined;
  required?: boolean;
  /** The last step is a key of a map. */
  entry?: true;
}

/**
 * Follows a dotted path, which may end in a key of a map. `0` takes a list's first item, `*` each item, and `.` alone
 * is the struct itself.
 */
export function resolve(struct: Struct, dotted: string): Target | undefined {
  const [, list, key] = /^(.+)\[(.+)\]$/.exec(dotted) ?? [];
  if (list !== undefined && key !== undefined) return entryOf(resolve(struct, list), key);
  const path = dotted === "." ? [] : dotted.split(".");
  let type: Type = struct;
  let source: string | undefined;
  let required = false;
  for (const [at, step] of path.entries()) {
    if (type.is === "map" && at === path.length - 1) return { path, type: type.of, entry: true };
    if (type.is === "list" && (step === "0" || step === "*")) {
      type = type.of;
      continue;
    }
    const member: ShapeMember | undefined = type.is === "struct" ? type.members()[step] : undefined;
    if (!member) return undefined;
    ({ type, source, required } = member);
  }
  return { path, source, required, type: path.includes("*") ? { is: "list", of: type } : type };
}

/** The names of the two members of a list's items, if those are pairs such as `{ Key, Value }`. */
export function pairOf(type: Type): { key: string; value: string } | undefined {
  const names = type.is === "list" && type.of.is === "struct" ? Object.keys(type.of.members()) : [];
  const key = names.find((name) => /^((tag)?key|name)$/i.test(name));
  const value = names.find((name) => /^(tag)?value$/i.test(name));
  return key && value && names.length === 2 ? { key, value } : undefined;
}

function entryOf(list: Target | undefined, key: string): Target | undefined {
  const pair = list && pairOf(list.type);
  return pair && { path: [...list.path, `${pair.key}=${key}`, pair.value], type: { is: "string" }, entry: true };
}

/** The member with this name, in any letter case. */
export function matchName(struct: Struct, name: string): Target | undefined {
  const member = Object.keys(struct.members()).find((each) => each.toLowerCase() === name.toLowerCase());
  return member === undefined ? undefined : resolve(struct, member);
}

export function jsonShapeOf(type: Type): JsonShape {
  switch (type.is) {
    case "struct":
      return { of: mapValues(type.members(), (member) => jsonShapeOf(member.type)) };
    case "list":
      return { list: jsonShapeOf(type.of) };
    case "enum":
      return "string";
    case "string":
    case "number":
    case "boolean":
      return type.is;
    default:
      return "any";
  }
}
