/** Rewrites one resource of a Composition: its base, its patches and the paths of its checks. */
import type { ProviderBuilds } from "@hawser/catalog";
import { asFields, asList, type Fields } from "@hawser/runtime";
import { hasFixedType, patchesOf, type ComposedResource } from "../../compositions/composition.ts";
import { formatFieldPath, startsWith, unshared, writeAt } from "../../compositions/field-path.ts";
import type { Patch, Pointer } from "../../compositions/patch.ts";
import type { FieldPath } from "../../manifests/manifest.ts";
import type { Draft, Remark } from "../draft.ts";
import { ALL_BUT_DELETE, hasDefaultPolicies, withPolicies } from "../envelope.ts";
import { remarkOnReferences, targetOf } from "../rewrite.ts";
import { recipeFor, remarkOnUnchanged } from "../sources/index.ts";
import { convertBase, draftOf } from "./base.ts";
import { PathMover, writtenPaths, type Conversion, type Move } from "./paths.ts";

export interface Rewritten {
  base: Fields;
  /** What takes the place of each patch. */
  patches: Map<Patch, Fields[]>;
  /** New values for its readiness checks and connection details. */
  edits: [at: FieldPath, value: unknown][];
  /** Where the Composition has the paths that a remark names already. */
  named: FieldPath[];
}

const DELETION_POLICY = "spec.deletionPolicy";
const POLICIES = "spec.managementPolicies";

/** Nothing for a resource that stays as it is. The remarks go to `parent`, the Composition's draft. */
export async function rewriteResource(
  parent: Draft,
  resource: ComposedResource,
  builds: ProviderBuilds,
): Promise<Rewritten | undefined> {
  if (!hasFixedType(resource)) return undefined;
  const adopt = (remarks: Remark[]): void => {
    const subject = `${parent.manifest.object.kind} ${parent.name}`;
    for (const remark of remarks) {
      parent.remarks.push({ ...remark, subject, message: `resource ${resource.title}: ${remark.message}` });
    }
  };
  // What the patches supply can decide the kind, and settles some remarks.
  const patched = draftOf(parent, resource, writtenPaths(resource));
  const recipe = await recipeFor(patched);
  if (!recipe) {
    await remarkOnUnchanged(patched);
    adopt(patched.remarks);
    return undefined;
  }
  const target = await targetOf(recipe, parent.options, builds);
  const draft = draftOf(parent, resource);
  const base = convertBase(draft, recipe, target);
  if (draft.isHeld) base.spec = withPolicies(draft, asFields(base.spec));
  const { spec } = convertBase(patched, recipe, target);
  const standing = new Set(patched.remarks.map(({ message }) => message));
  adopt(draft.remarks.filter(({ message }) => standing.has(message)));
  // A note may be about a field that only a patch gives.
  const noted = new Set(draft.remarks.map(({ message }) => message));
  remarkOnReferences(patched, target.bound, asFields(spec));
  adopt(patched.remarks.filter(({ level, message }) => level === "note" && !noted.has(message)));

  const rewriter = new PatchRewriter({ parent, resource, recipe, target, base }, builds);
  for (const { kind } of draft.companions) rewriter.remark([...resource.at, "base"], `add a ${kind} for its settings`);
  return rewriter.rewrite();
}

class PatchRewriter {
  readonly #conversion: Conversion;
  readonly #mover: PathMover;
  readonly #named: FieldPath[] = [];
  /** It goes into a namespace, where a spec has no deletionPolicy and names no other namespace's Secret. */
  readonly #namespaced: boolean;
  readonly #patchesPolicies: boolean;

  constructor(conversion: Conversion, builds: ProviderBuilds) {
    this.#conversion = conversion;
    this.#mover = new PathMover(conversion, builds);
    this.#namespaced = conversion.parent.options.namespace !== undefined;
    this.#patchesPolicies = patchesOf(conversion.resource).some(({ target }) => target?.text.startsWith(POLICIES));
  }

  rewrite(): Rewritten {
    const { resource, base } = this.#conversion;
    if (this.#namespaced && this.#patchesPolicies && asFields(resource.base.spec).deletionPolicy === "Orphan") {
      const message = `${DELETION_POLICY}: a patch gives ${POLICIES}, which must now leave out Delete and *`;
      this.remark([...resource.at, "base", "spec", "deletionPolicy"], message);
    }
    const patches = new Map(patchesOf(resource).map((patch) => [patch, this.#rewritePatch(patch)]));
    const probes = resource.probes.map((probe): Rewritten["edits"][number] => [probe.at, this.#rewriteRead(probe)]);
    return { base, patches, edits: [...probes, ...this.#rewriteSecretKeys()], named: this.#named };
  }

  /** The composite's Secret keeps its keys, and what each of them means. */
  #rewriteSecretKeys(): Rewritten["edits"] {
    const { resource, recipe } = this.#conversion;
    const moved = new Map<unknown, string | null>(Object.entries(recipe.secretKeys ?? {}));
    return resource.connectionDetails.flatMap(([{ name, fromConnectionSecretKey: key }, at]): Rewritten["edits"] => {
      const now = moved.get(key);
      if (now === null) this.remark(at, `the connection secret of Hawser's ${recipe.kind} has no key ${String(key)}`);
      if (!now) return [];
      return [
        [[...at, "fromConnectionSecretKey"], now],
        [[...at, "name"], name ?? key],
      ];
    });
  }

  remark(at: FieldPath, message: string): void {
    const { parent, resource } = this.#conversion;
    parent.remark("not carried", at, `resource ${resource.title}: ${message}`);
  }

  #rewritePatch(patch: Patch): Fields[] {
    const { at, sources, target } = patch;
    const fields = unshared(patch.fields);
    if (target?.side === "composed") return this.#rewriteWrite(patch, target, fields);
    for (const source of sources.filter(({ side }) => side === "composed")) {
      const text = this.#rewriteRead(source);
      if (text === source.text) continue;
      // Unset, it would follow the new fromFieldPath.
      fields.toFieldPath = target?.text;
      writeAt(fields, source.at.slice(at.length), text);
    }
    return [fields];
  }

  #rewriteRead(pointer: Pointer): string {
    return pointer.path ? (this.#textsOf(pointer, this.#mover.ofRead(pointer.path))[0] ?? "") : pointer.text;
  }

  #rewriteWrite(patch: Patch, target: Pointer, fields: Fields): Fields[] {
    const { path, text } = target;
    if (!path) return [fields];
    if (this.#namespaced && text === DELETION_POLICY && !this.#patchesPolicies) return this.#asPolicies(fields);
    const move = this.#mover.ofWrite(path, patch);
    if (this.#namespaced && /Secret(To)?Ref\.namespace$/.test(text) && move.paths.length === 0) {
      this.remark(target.at, `${text}: the Secret is now in the object's own namespace, so this patch is left out`);
      return [];
    }
    if (this.#namespaced && startsWith(path, ["spec", "providerConfigRef", "name"])) {
      // The reference now has a kind too, and must be whole even where the patch is skipped.
      asFields(this.#conversion.base.spec).providerConfigRef ??= { kind: "ClusterProviderConfig", name: "default" };
    }
    return this.#textsOf(target, move).map((each) => (each === text ? fields : { ...fields, toFieldPath: each }));
  }

  /** A path that cannot be rewritten stays, for the user to rewrite or remove. */
  #textsOf({ at, path = [], text }: Pointer, { paths, remark }: Move): string[] {
    if (remark !== undefined) {
      this.remark(at, `${text}: ${remark}`);
      this.#named.push(at);
    }
    const texts = paths.map(formatFieldPath).map((each) => (each === formatFieldPath(path) ? text : each));
    return texts.length > 0 ? texts : [text];
  }

  /** deletionPolicy counts only beside the default policies. */
  #asPolicies(fields: Fields): Fields[] {
    if (!hasDefaultPolicies(asFields(this.#conversion.resource.base.spec))) return [];
    const transform = { type: "map", map: { Delete: ["*"], Orphan: ALL_BUT_DELETE } };
    return [{ ...fields, toFieldPath: POLICIES, transforms: [...asList(fields.transforms), transform] }];
  }
}
