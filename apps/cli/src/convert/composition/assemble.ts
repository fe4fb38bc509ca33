/** Puts the rewritten resources back into their Composition. */
import { isDeepStrictEqual } from "node:util";
import type { AnyObject } from "@hawser/kube";
import { asList, type Fields } from "@hawser/runtime";
import type { ComposedResource, Composition, PatchEntry } from "../../compositions/composition.ts";
import { readAt, startsOf, unshared, writeAt } from "../../compositions/field-path.ts";
import type { Patch } from "../../compositions/patch.ts";
import type { FieldPath } from "../../manifests/manifest.ts";
import type { Rewritten } from "./resource.ts";

export interface Assembled {
  object: AnyObject;
  /** Where the source has what is at this path now, since patches come and go. */
  originOf: (path: FieldPath) => FieldPath;
}

/** What takes the place of one item in a list of patches, each with its place in the source. */
type Replacement = { fields: Fields; from: FieldPath }[];

export function assemble(
  source: AnyObject,
  { resources }: Composition,
  rewrites: ReadonlyMap<ComposedResource, Rewritten>,
): Assembled {
  const object = unshared(source);
  for (const [{ at }, { base, edits }] of rewrites) {
    writeAt(object, [...at, "base"], base);
    for (const [path, value] of edits) writeAt(object, path, value);
  }

  const replacementOf = (resource: ComposedResource, patch: Patch): Replacement =>
    (rewrites.get(resource)?.patches.get(patch) ?? [patch.fields]).map((fields) => ({ fields, from: patch.at }));
  const uses = resources.flatMap((resource) => resource.entries.map((entry) => ({ resource, entry })));
  // Resources of several kinds may share a patch set, which is rewritten in place only if they all agree.
  const agreed = new Map<Patch[], Replacement[] | undefined>();
  const own = new Map<PatchEntry, Replacement[]>();
  for (const { resource, entry } of uses) {
    const { patches = [] } = entry;
    const wanted = patches.map((patch) => replacementOf(resource, patch));
    own.set(entry, wanted);
    agreed.set(patches, !agreed.has(patches) || isDeepStrictEqual(agreed.get(patches), wanted) ? wanted : undefined);
  }

  const lists = new ListEdits();
  for (const [{ at, patches = [] }, wanted] of own) {
    const isUnchanged = patches.every(({ fields, at: from }, i) => isDeepStrictEqual(wanted[i], [{ fields, from }]));
    if (isUnchanged) continue;
    if (!agreed.get(patches)) lists.replace(at, wanted.flat());
    else for (const [index, patch] of patches.entries()) lists.replace(patch.at, wanted[index] ?? []);
  }
  const originOf = lists.applyTo(object);
  return { object: unshared(object), originOf };
}

class ListEdits {
  readonly #lists = new Map<string, { at: FieldPath; items: Map<unknown, Replacement> }>();

  replace(item: FieldPath, replacement: Replacement): void {
    const at = item.slice(0, -1);
    const list = this.#lists.get(JSON.stringify(at)) ?? { at, items: new Map<unknown, Replacement>() };
    list.items.set(item.at(-1), replacement);
    this.#lists.set(JSON.stringify(at), list);
  }

  applyTo(object: AnyObject): Assembled["originOf"] {
    const origins = new Map<string, FieldPath>();
    for (const { at, items } of this.#lists.values()) {
      const list = asList(readAt(object, at)).flatMap(
        (fields, index): { fields: unknown; from: FieldPath }[] =>
          items.get(index) ?? [{ fields, from: [...at, index] }],
      );
      const patches = list.map(({ fields }) => fields);
      writeAt(object, at, patches);
      for (const [index, { from }] of list.entries()) origins.set(JSON.stringify([...at, index]), from);
    }
    return (path) => {
      const item = startsOf(path).find((start) => origins.has(JSON.stringify(start))) ?? [];
      return [...(origins.get(JSON.stringify(item)) ?? []), ...path.slice(item.length)];
    };
  }
}
