/** One resource's life: the inputs that Terraform and Hawser are both given, and the writes that either makes of them. */
import { isDeepStrictEqual } from "node:util";
import { isFields } from "@hawser/runtime";
import type { Call } from "@hawser/sandbox";
import type { Item, Spec } from "../../driver/scene.ts";

export type { Item, Spec };

export interface Step {
  name: string;
  /** The whole of forProvider. A delete has the last one that was applied. */
  spec?: Spec;
}

export interface Life<S = Step> {
  family: string;
  kind: string;
  /** Unique within the kind. */
  name: string;
  /** Where the kind is named by its user, the resource's name. */
  externalName: string;
  /** Of all that was generated for it, which tells whether a record of it still stands. */
  digest: string;
  /** Made first, and not compared. */
  needs: Item[];
  steps: S[];
}

/** By operation, the members of all its calls: `Port`, or `Port=0` for a zero value. */
export type Writes = Record<string, string[]>;

/**
 * Terraform takes no step whose input it finds `invalid`, or that `replaces` the resource, and the life goes on without
 * it, as it does when AWS `refused` all of it. The life ends with a step left half done, or that `failed` otherwise.
 */
export type Outcome = "invalid" | "replaces" | "refused" | "failed";

export interface Witnessed extends Step {
  writes: Writes;
  outcome?: Outcome;
  /** The call that AWS refused, which is no evidence of anything. */
  refusedCall?: string;
}

export const wasTaken = ({ outcome }: Witnessed) => outcome === undefined;

export const kindOf = ({ family, kind }: { family: string; kind: string }) => `${family}/${kind}`;

export const familiesIn = (kinds: string[]) => [...new Set(kinds.map((kind) => kind.split("/")[0]!))];

export function writesOf(calls: Pick<Call, "mutating" | "operation" | "input">[]): Writes {
  const writes: Writes = {};
  for (const { operation, input } of calls.filter(({ mutating }) => mutating)) {
    const members = Object.entries(input).flatMap(([name, value]) => membersOf(name, value));
    writes[operation] = [...new Set([...(writes[operation] ?? []), ...members])].sort();
  }
  return writes;
}

const ZEROS: unknown[] = ["", 0, false];

/** Goes down to single values, without list indices. Tags count as one value. */
function membersOf(path: string, value: unknown): string[] {
  if (value === undefined || value === null) return [];
  if (value instanceof Date || value instanceof Uint8Array) return [path];
  if (typeof value !== "object") return [ZEROS.includes(value) ? `${path}=${JSON.stringify(value)}` : path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => membersOf(path, item))
    : Object.entries(value).flatMap(([name, item]) => membersOf(`${path}.${name.replace(/[\s=]/g, "_")}`, item));
  if (inner.length === 0) return [`${path}=${Array.isArray(value) ? "[]" : "{}"}`];
  return /^tags$/i.test(path) ? [path] : inner;
}

/** Applies a JSON merge patch. */
export function patched(base: unknown, patch: unknown): any {
  if (!isFields(patch)) return patch;
  const entries = Object.entries({ ...(isFields(base) && base), ...patch }).flatMap(([name, value]) => {
    if (value === null || value === undefined) return [];
    return [[name, name in patch ? patched(isFields(base) ? base[name] : undefined, value) : value]];
  });
  return Object.fromEntries(entries);
}

/** The merge patch that makes `to` of `from`. */
export function patchBetween(from: Spec, to: Spec): Spec {
  const names = [...new Set([...Object.keys(from), ...Object.keys(to)])].sort();
  const entries = names
    .filter((name) => !isDeepStrictEqual(from[name], to[name]))
    .map((name) => {
      const [old, value] = [from[name], to[name] ?? null];
      return [name, isFields(old) && isFields(value) ? patchBetween(old, value) : value];
    });
  return Object.fromEntries(entries);
}
