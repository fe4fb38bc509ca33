/** Checks one Composition. */
import { splitApiVersion } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { lookUpKind, type CrdSource, type KnownKind } from "../manifests/kinds.ts";
import { error, type Fault } from "../validate/fault.ts";
import { checkBase } from "./check-base.ts";
import { checkEntry, checkForm, checkPaths, checkProbe, type Surroundings } from "./check-patches.ts";
import { hasFixedType, hasTooManyPatches, patchesOf, TOO_MANY_PATCHES } from "./composition.ts";
import type { ComposedResource, Composition } from "./composition.ts";
import type { CompositeType } from "./definitions.ts";
import { PathSet } from "./field-path.ts";
import { OF_ENVIRONMENT, OF_RESOURCE } from "./patch.ts";
import { PatchedBase } from "./patched-base.ts";
import { schemaWithStatus } from "./schema-path.ts";

interface Verdict {
  /** Their paths are within the Composition. */
  faults: Fault[];
  /** It composes one of Hawser's kinds, or what seems meant for one. */
  isOurs: boolean;
  /** The resources of providers that `convert` knows. */
  toConvert: ComposedResource[];
}

/** Only what touches Hawser's kinds is judged. `composite` is the type that the Composition is for, if that is known. */
export async function checkComposition(
  composition: Composition,
  composite: CompositeType | undefined,
  crds: CrdSource,
): Promise<Verdict> {
  if (hasTooManyPatches(composition)) return { faults: [error([], TOO_MANY_PATCHES)], isOurs: true, toConvert: [] };
  const sides = composite?.schema ? { composite: { title: composite.kind, schema: composite.schema } } : {};
  const surroundings: Surroundings = { sides, classic: composition.classic };
  const found: Fault[][] = [];
  const toConvert: ComposedResource[] = [];
  for (const resource of composition.resources) {
    const kind = hasFixedType(resource) ? lookUpKind(resource.base as AnyObject, crds) : undefined;
    if (!kind) continue;
    if (!("schema" in kind)) {
      if (kind.convertible) toConvert.push(resource);
      if (!kind.foreign) found.push([inBase(resource, error(kind.path, kind.message))]);
    } else if (kind.crd) found.push(await checkResource(resource, kind, surroundings, composite));
  }
  const isOurs = found.length > 0;
  for (const patch of isOurs ? composition.environmentPatches : []) {
    found.push([...checkForm(patch, OF_ENVIRONMENT), ...checkPaths(patch, surroundings)]);
  }
  // A fault in a patch set is found at each use.
  const faults = new Map(found.flat().map((fault) => [JSON.stringify(fault), fault]));
  return { faults: [...faults.values()], isOurs, toConvert };
}

function inBase({ at, title }: ComposedResource, { severity, path, message }: Fault): Fault {
  return { severity, path: [...at, "base", ...path], message: `resource ${title}: ${message}` };
}

async function checkResource(
  resource: ComposedResource,
  kind: KnownKind,
  outer: Surroundings,
  composite: CompositeType | undefined,
): Promise<Fault[]> {
  const { base, entries, probes } = resource;
  const schema = schemaWithStatus(kind, base);
  const title = `${String(base.kind)} ${splitApiVersion(String(base.apiVersion)).version}`;
  const surroundings = { ...outer, sides: { ...outer.sides, composed: { title, schema } } };
  const patched = new PatchedBase(resource, schema);

  const ofBase = await checkBase(resource, patched, kind.schema);
  if (composite?.namespaced && kind.crd?.spec.scope === "Cluster") {
    const group = kind.crd.spec.group.replace(".upbound.io", ".m.upbound.io");
    ofBase.push(error(["apiVersion"], `a namespaced composite cannot compose a cluster-scoped kind; use ${group}`));
  }

  const ofPatches: Fault[][] = [];
  const writtenLater = new PathSet();
  for (const patch of patchesOf(resource).reverse()) {
    const { target, merges } = patch;
    const written = target?.side === "composed" ? target.path : undefined;
    const isOverwritten = written !== undefined && writtenLater.covers(written);
    ofPatches.push([...checkForm(patch, OF_RESOURCE), ...checkPaths(patch, surroundings, isOverwritten)]);
    if (written && !merges) writtenLater.add(written);
    if (target && patched.unexpanded.has(patch)) {
      const message = `${target.text} matches nothing in resource ${resource.title}; [*] only replaces fields that are set`;
      ofPatches.push([error(target.at, message)]);
    }
  }
  return [
    ...ofBase.map((fault) => inBase(resource, fault)),
    ...entries.flatMap((entry) => [...checkEntry(entry)]),
    ...ofPatches.reverse().flat(),
    ...probes.flatMap((probe) => [...checkProbe(probe, surroundings)]),
  ];
}
