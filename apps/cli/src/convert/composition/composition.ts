/** Converts a Composition, and says what applying it would do. */
import type { ProviderBuilds } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { asFields, asText, type Fields } from "@hawser/runtime";
import { checkComposition } from "../../compositions/check.ts";
import { hasTooManyPatches, readComposition, TOO_MANY_PATCHES } from "../../compositions/composition.ts";
import type { ComposedResource, Composition } from "../../compositions/composition.ts";
import type { CompositeType } from "../../compositions/definitions.ts";
import { PathSet, readAt } from "../../compositions/field-path.ts";
import type { Draft } from "../draft.ts";
import { sourceGroups } from "../sources/index.ts";
import { assemble, type Assembled } from "./assemble.ts";
import { rewriteResource, type Rewritten } from "./resource.ts";

/** Crossplane matches objects to a Composition's resources by name alone, and deletes only those whose name is gone. */
const LIVE_COMPOSITES =
  "DO NOT APPLY THIS WHILE COMPOSITES USE THE OLD ONE. Crossplane does not convert their objects: it stalls, or makes new ones " +
  "that create second, empty resources, and the old objects still DELETE THE REAL ONES when the composite is deleted. " +
  "So the new objects only observe. Move the composites first (docs/compositions.md), or pass --new if there are none";

/** Nothing for a Composition that stays as it is. `composite` is the type that it is for, if that is known. */
export async function convertComposition(
  draft: Draft,
  composite: CompositeType | undefined,
  builds: ProviderBuilds,
): Promise<AnyObject[] | undefined> {
  const { manifest, options } = draft;
  const composition = readComposition(manifest.object);
  if (hasTooManyPatches(composition)) {
    draft.remark("not carried", [], `it is printed unchanged: ${TOO_MANY_PATCHES}`);
    return undefined;
  }
  const rewrites = new Map<ComposedResource, Rewritten>();
  for (const resource of composition.resources) {
    const before = draft.remarks.length;
    const rewritten = await rewriteResource(draft, resource, builds);
    if (rewritten) rewrites.set(resource, rewritten);
    else if (draft.remarks.length === before) remarkOnOldGroups(draft, resource.at, `resource ${resource.title}`);
  }
  for (const { at, name } of composition.opaqueSteps) remarkOnOldGroups(draft, at, `step ${name}`);
  if (rewrites.size === 0) return undefined;

  if (options.namespace !== undefined) placeInNamespace(draft, composition, composite, [...rewrites.values()]);
  const assembled = assemble(manifest.object, composition, rewrites);
  await remarkOnResult(draft, assembled, [...rewrites.values()], composite, builds);
  if (!options.new) draft.remark("DANGER", [], LIVE_COMPOSITES);
  draft.remarks.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (options.new && !options.observeOnly) return [assembled.object];
  const held = new Map([...rewrites].map(([resource, rewritten]) => [resource, observing(rewritten)]));
  return [assemble(manifest.object, composition, held).object];
}

/** Templates, KCL, and bases that name other objects' types, as a Usage's does. */
function remarkOnOldGroups(draft: Draft, at: ComposedResource["at"], what: string): void {
  const text = JSON.stringify(readAt(draft.manifest.object, at));
  const named = sourceGroups(draft.options).filter((group) => text.includes(group));
  if (named.length > 0) draft.remark("not carried", at, `${what} names ${named.join(" and ")}; rewrite that by hand`);
}

function placeInNamespace(
  draft: Draft,
  { classic }: Composition,
  composite: CompositeType | undefined,
  rewrites: readonly Rewritten[],
): void {
  if (classic) {
    const message = "namespaced objects need Crossplane 2, which has only mode Pipeline; move its resources to a step";
    draft.remark("not carried", ["spec", "resources"], message);
  }
  if (!composite?.namespaced) {
    const message = `its objects go into ${draft.options.namespace ?? ""}, unless the composite has a namespace`;
    draft.note(["spec", "compositeTypeRef"], message);
    return;
  }
  // Crossplane gives them the composite's, and warns on every pass of any other.
  for (const { base } of rewrites) {
    const { namespace, ...metadata } = asFields(base.metadata);
    base.metadata = Object.keys(metadata).length > 0 ? metadata : undefined;
  }
}

async function remarkOnResult(
  draft: Draft,
  { object, originOf }: Assembled,
  rewrites: readonly Rewritten[],
  composite: CompositeType | undefined,
  builds: ProviderBuilds,
): Promise<void> {
  const named = new PathSet();
  for (const at of rewrites.flatMap((rewritten) => rewritten.named)) named.add(at);
  const { faults } = await checkComposition(readComposition(object), composite, builds);
  const said = new Set<string>();
  for (const { severity, path, message } of faults) {
    const at = originOf(path);
    // A patch set that was copied into several resources has its faults in each.
    const key = JSON.stringify([at, message]);
    if (!named.covers(at) && !said.has(key)) draft.remark(severity === "error" ? "invalid" : "note", at, message);
    said.add(key);
  }
}

/** With the patches left out that would let it do more. */
function observing({ base, patches, ...rest }: Rewritten): Rewritten {
  const setsPolicies = ({ toFieldPath, fromFieldPath }: Fields): boolean =>
    /^spec($|\.managementPolicies)/.test(asText(toFieldPath ?? fromFieldPath) ?? "");
  const kept = [...patches].map(
    ([patch, all]) =>
      [patch, patch.target?.side === "composed" ? all.filter((each) => !setsPolicies(each)) : all] as const,
  );
  const spec = { ...asFields(base.spec), managementPolicies: ["Observe"] };
  return { ...rest, base: { ...base, spec }, patches: new Map(kept) };
}
