import { setImmediate as nextTurn } from "node:timers/promises";
import { ProviderBuilds } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { isComposition } from "../compositions/composition.ts";
import { Definitions } from "../compositions/definitions.ts";
import { withoutGeneratedName } from "../manifests/generated-names.ts";
import type { Manifest } from "../manifests/manifest.ts";
import { findingsIn } from "../validate/findings.ts";
import { convertComposition } from "./composition/composition.ts";
import { Draft, type ConvertOptions, type Remark } from "./draft.ts";
import { rewrite } from "./rewrite.ts";
import { recipeFor, remarkOnUnchanged } from "./sources/index.ts";

/** What became of one object. */
export interface Converted {
  converted: boolean;
  objects: AnyObject[];
  remarks: Remark[];
}

export async function convertManifests(
  manifests: readonly Manifest[],
  options: ConvertOptions,
  onProgress?: (message: string) => void,
  builds = new ProviderBuilds(),
): Promise<Converted[]> {
  const results: Converted[] = [];
  const sources = new Map<string, { manifest: Manifest; converted: boolean }>();
  const definitions = new Definitions(manifests);
  for (const [index, manifest] of manifests.entries()) {
    if (index % 200 === 199) {
      onProgress?.(`Converting object ${index + 1} of ${manifests.length}`);
      await nextTurn();
    }
    const draft = new Draft(manifest, options);
    const rewritten = isComposition(manifest.object)
      ? await convertComposition(draft, definitions.of(manifest), builds)
      : await convertObject(draft, builds);
    const objects = rewritten ?? [manifest.object];
    for (const { apiVersion, kind, metadata } of objects) {
      const identity = JSON.stringify([apiVersion, kind, metadata.namespace, metadata.name]);
      const first = sources.get(identity);
      if (!first) sources.set(identity, { manifest, converted: rewritten !== undefined });
      else if ((first.converted || rewritten) && !isComposition(manifest.object)) {
        const place = `${first.manifest.file}:${first.manifest.lineOf([])}`;
        draft.remark("invalid", [], `${place} becomes the same ${kind}; rename one`);
      }
    }
    results.push({
      converted: rewritten !== undefined,
      objects: objects.map((object) => withoutGeneratedName(manifest, object)),
      remarks: draft.remarks,
    });
  }
  return results;
}

/** Nothing for an object that passes through. */
async function convertObject(draft: Draft, builds: ProviderBuilds): Promise<AnyObject[] | undefined> {
  const recipe = await recipeFor(draft);
  if (!recipe) {
    await remarkOnUnchanged(draft);
    return undefined;
  }
  const objects = await rewrite(draft, recipe, builds);
  for (const object of objects) await validate(draft, object, builds);
  return objects;
}

async function validate(draft: Draft, object: AnyObject, builds: ProviderBuilds): Promise<void> {
  for (const { severity, message, field = "" } of await findingsIn(
    [{ ...draft.manifest, object }],
    undefined,
    builds,
  )) {
    const said = message.slice(`${object.kind} ${draft.name}: `.length);
    draft.remark(severity === "error" ? "invalid" : "note", field.split("."), said);
  }
}
