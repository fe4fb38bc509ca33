import { asFields, asText, type Fields, isFields, type Reference } from "@hawser/runtime";
import type { FieldPath } from "./manifest.ts";
import { blocksHolding } from "./spec-blocks.ts";

/** What one block of a spec gives for a field that can refer to another object. */
export interface ReferenceUse {
  reference: Reference;
  /** Holds the field, its ref and its selector. */
  block: Fields;
  /** Of the block, from the object. */
  path: FieldPath;
  refs: Fields[];
  selector: Fields | undefined;
  /** What the field holds already. */
  values: string[];
  /** It is resolved on every pass, whatever the field holds. */
  always: boolean;
}

export const resolvesAlways = (pointer: Fields): boolean => asFields(pointer.policy).resolve === "Always";

export function referenceUses(object: unknown, references: readonly Reference[]): ReferenceUse[] {
  return references.flatMap((reference) =>
    blocksHolding(object, reference.path).map(({ block, path }) => {
      const refs = [block[reference.ref]].flat().filter(isFields);
      const [selector] = [block[reference.selector]].filter(isFields);
      const values = [block[reference.path.at(-1) ?? ""]].flat().flatMap((value) => asText(value) ?? []);
      const always = (selector ? [selector] : refs).some(resolvesAlways);
      return { reference, block, path, refs, selector, values, always };
    }),
  );
}
