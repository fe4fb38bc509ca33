/** A base as its patches will leave it, as far as that can be known without a composite. */
import type { Schema } from "@hawser/catalog";
import type { Fields } from "@hawser/runtime";
import type { FieldPath } from "../manifests/manifest.ts";
import { patchesOf, type ComposedResource } from "./composition.ts";
import { expandWildcards, PathSet, readAt, startsOf, unshared, writeAt } from "./field-path.ts";
import type { Patch } from "./patch.ts";
import { follow } from "./schema-path.ts";

/** Stands for whatever a patch gives. */
const PATCHED = "patched";

export class PatchedBase {
  readonly object: Fields;
  /** Every path that a patch writes, or seems meant to. */
  readonly targets: FieldPath[] = [];
  /** Patches whose wildcard matches nothing, which Crossplane refuses. */
  readonly unexpanded = new Set<Patch>();
  /** What a patch sets outright. */
  readonly #replaced = new PathSet();
  /** What a patch may add to. */
  readonly #extended = new PathSet();

  constructor(resource: ComposedResource, schema: Schema) {
    this.object = unshared(resource.base);
    const expanded = new Set<string>();
    for (const patch of patchesOf(resource)) {
      const { target, expands } = patch;
      if (target?.side !== "composed" || !target.path) continue;
      const end = follow(schema, target.path, expands);
      this.targets.push("schema" in end ? target.path : end.meant);
      // A misspelt path is one fault, and not a second one for the field that it fails to supply.
      if (!("schema" in end)) this.#extended.add(end.meant);
      else if (!expands) this.#write(target.path, patch);
      else if (!expanded.has(target.text)) {
        const paths = [...expandWildcards(this.object, target.path)];
        for (const path of paths) this.#write(path, patch);
        if (paths.length > 0) expanded.add(target.text);
        else if (!this.#mayMatch(target.path)) this.unexpanded.add(patch);
      }
    }
  }

  /** Whether a patch gives the value at this path, so that the base's does not count. */
  isReplaced(path: FieldPath): boolean {
    return this.#replaced.covers(path);
  }

  /** Whether a patch may give the value at this path if the base has none. */
  mayGain(path: FieldPath): boolean {
    return this.#replaced.covers(path) || this.#extended.covers(path);
  }

  /** Whether a patch may give the value at this path, or a part of it. */
  mayGainWithin(path: FieldPath): boolean {
    return this.mayGain(path) || this.#replaced.leadsFrom(path) || this.#extended.leadsFrom(path);
  }

  /** Whether a patch gives something on the way, in which the wildcard may find its items. */
  #mayMatch(path: FieldPath): boolean {
    const reached = startsOf(path).flatMap((start) => [...expandWildcards(this.object, start)]);
    return this.mayGain(path) || reached.some((each) => this.mayGain(each));
  }

  #write(path: FieldPath, { merges }: Patch): void {
    if (this.isReplaced(path)) return;
    if (merges && readAt(this.object, path) !== undefined) this.#extended.add(path);
    else if (writeAt(this.object, path, PATCHED)) this.#replaced.add(path);
    // An item beyond the end of a list, whose earlier items other patches may give.
    else this.#extended.add(startsOf(path).findLast((start) => readAt(this.object, start) !== undefined) ?? path);
  }
}
