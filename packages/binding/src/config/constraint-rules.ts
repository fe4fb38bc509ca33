/**
 * What a family's `constraints.ts` says: what AWS asks of values, where the SDK's types do not tell. Only the `hawser`
 * command loads it, so a provider leaves the verdict to AWS.
 */
import type { AnyKind, KindTypes } from "./config.ts";

/** What AWS demands of a text. Where its sources disagree, give the loosest, since a breach is an error. */
export interface TextRule {
  length: readonly [min: number, max: number];
  /** `words` follows the length in a message, as in "1 to 63 letters and digits". */
  form?: { pattern: RegExp; words: string };
}

export interface Choice {
  /** For a field that the SDK types as any string, or that a hook sends. */
  oneOf?: readonly string[];
  /** Letter case does not matter. A field that is compared with `anyCase` need not say so. */
  anyCase?: true;
}

export interface KindConstraints<T extends KindTypes = AnyKind> {
  /** For a kind whose resource is named after the object. */
  name?: TextRule;
  /** By dotted path, which may lead on into a JSON document. A sensitive field's rule is for its Secret's value. */
  fields?: Partial<Record<T["path"] | `${T["path"]}.${string}`, TextRule | Choice>>;
  /** Why deleting an object with this spec would never end, where the spec does not seem to want that. */
  undeletable?: (spec: T["parameters"]) => string | undefined;
}

/** By kind. */
export type Constraints = Record<string, KindConstraints | undefined>;

/** By kind and dotted path, the values of each field that the SDK types as an enum. The generator emits it. */
export type Enums = Record<string, Record<string, readonly string[]> | undefined>;

export const kindConstraints = <T extends KindTypes>(constraints: KindConstraints<T>): KindConstraints => constraints;
