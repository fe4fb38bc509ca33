/** Reads a Composition's resources, whether they are in `spec.resources` or in steps of patch-and-transform. */
import type { AnyObject } from "@hawser/kube";
import { asFields, asList, asText, type Fields } from "@hawser/runtime";
import { isRecord, type FieldPath } from "../manifests/manifest.ts";
import { OF_ENVIRONMENT, OF_RESOURCE, pointerAt, readPatch, type Patch, type Pointer } from "./patch.ts";

/** An item of a resource's `patches`: one patch, or all those of the patch set that it names. */
export interface PatchEntry {
  at: FieldPath;
  fields: Fields;
  /** Absent if there is no such patch set. */
  patches: Patch[] | undefined;
}

/** A path that a readiness check or a connection detail reads. */
export interface Probe extends Pointer {
  /** The check's or the detail's type. */
  type: unknown;
}

export interface ComposedResource {
  /** Its name, or else its number from 1, as in Crossplane's events. */
  title: string;
  at: FieldPath;
  base: Fields;
  /** With those that later steps add under the same name. */
  entries: PatchEntry[];
  probes: Probe[];
  connectionDetails: [detail: Fields, at: FieldPath][];
  /** A step that cannot be looked into comes later, and may add to the resource. */
  open: boolean;
}

export interface Step {
  name: string;
  at: FieldPath;
}

export interface Composition {
  /** It uses the patch-and-transform that is built into Crossplane 1. */
  classic: boolean;
  resources: ComposedResource[];
  environmentPatches: Patch[];
  /** The steps that may compose anything, such as KCL and templates. */
  opaqueSteps: Step[];
}

/** With a patch set counted at each use, since that can be the square of what the file holds. */
export const MAX_PATCHES = 20_000;
export const TOO_MANY_PATCHES = `it has more than ${MAX_PATCHES} patches, with a patch set's counted at each use`;

/** Functions that neither make a resource nor change one. A Function's name ends in its package's. */
const COMPOSES_NOTHING = /(auto-ready|environment-configs|extra-resources|sequencer|status-transformer|cel-filter)$/;

export const isCrossplane = (kind: string, object: AnyObject): boolean =>
  object.kind === kind && object.apiVersion.startsWith("apiextensions.crossplane.io/");

export const isComposition = (object: AnyObject): boolean => isCrossplane("Composition", object);

export const patchesOf = ({ entries }: ComposedResource): Patch[] => entries.flatMap(({ patches = [] }) => patches);

export function hasTooManyPatches({ resources }: Composition): boolean {
  const entries = resources.flatMap((resource) => resource.entries);
  return entries.reduce((count, { patches = [] }) => count + patches.length, 0) > MAX_PATCHES;
}

export function readComposition(object: AnyObject): Composition {
  const spec = asFields(object.spec);
  // Crossplane 1 takes an unset mode for Resources, and Crossplane 2 for Pipeline.
  const classic = (spec.mode ?? (spec.pipeline ? "Pipeline" : "Resources")) === "Resources";
  const composition: Composition = { classic, resources: [], environmentPatches: [], opaqueSteps: [] };
  const byName = new Map<unknown, ComposedResource>();
  if (classic) readResources(spec, ["spec"], composition, byName);

  let beforeOpaque = 0;
  for (const [step, at] of classic ? [] : itemsOf(spec, "pipeline", ["spec"])) {
    const input = asFields(step.input);
    const name = asText(asFields(step.functionRef).name) ?? "";
    // The function does not look at its input's apiVersion, and Compositions in use spell it in several ways.
    const isPatchAndTransform = asText(input.apiVersion)?.startsWith("pt.") || name.includes("patch-and-transform");
    if (isPatchAndTransform) readResources(input, [...at, "input"], composition, byName);
    else if (!COMPOSES_NOTHING.test(name)) {
      composition.opaqueSteps.push({ name: asText(step.step) ?? name, at });
      beforeOpaque = composition.resources.length;
    }
  }
  for (const resource of composition.resources.slice(0, beforeOpaque)) resource.open = true;
  return composition;
}

function itemsOf(holder: unknown, key: string, at: FieldPath): [item: Fields, at: FieldPath][] {
  return asList(asFields(holder)[key]).map((item, index) => [asFields(item), [...at, key, index]]);
}

function readResources(
  input: Fields,
  inputAt: FieldPath,
  composition: Composition,
  byName: Map<unknown, ComposedResource>,
): void {
  const sets = new Map(
    itemsOf(input, "patchSets", inputAt).map(([set, setAt]) => [
      set.name,
      itemsOf(set, "patches", setAt).map(([patch, at]) => readPatch(patch, at, OF_RESOURCE)),
    ]),
  );
  for (const [patch, at] of itemsOf(input.environment, "patches", [...inputAt, "environment"])) {
    composition.environmentPatches.push(readPatch(patch, at, OF_ENVIRONMENT));
  }
  for (const [index, [template, at]] of itemsOf(input, "resources", inputAt).entries()) {
    const { name, base } = template;
    if (isRecord(base)) {
      const resource = {
        title: asText(name) ?? String(index + 1),
        at,
        base,
        entries: [],
        probes: [],
        connectionDetails: [],
        open: false,
      };
      composition.resources.push(resource);
      byName.set(name, resource);
    }
    // With no base, it patches what an earlier step made under that name.
    const resource = byName.get(name);
    for (const [fields, entryAt] of itemsOf(template, "patches", at)) {
      const isSet = fields.type === "PatchSet";
      const patches = isSet ? sets.get(fields.patchSetName) : [readPatch(fields, entryAt, OF_RESOURCE)];
      resource?.entries.push({ at: entryAt, fields, patches });
    }
    for (const probe of probesOf(template, at)) resource?.probes.push(probe);
    for (const detail of itemsOf(template, "connectionDetails", at)) resource?.connectionDetails.push(detail);
  }
}

function* probesOf(template: Fields, templateAt: FieldPath): Generator<Probe> {
  for (const [{ type, fieldPath }, at] of itemsOf(template, "readinessChecks", templateAt)) {
    const pointer = pointerAt("composed", [...at, "fieldPath"], fieldPath);
    if (pointer && type !== "None" && type !== "MatchCondition") yield { ...pointer, type };
  }
  for (const [{ type, fromFieldPath }, at] of itemsOf(template, "connectionDetails", templateAt)) {
    const pointer = pointerAt("composed", [...at, "fromFieldPath"], fromFieldPath);
    if (pointer && (type ?? "FromFieldPath") === "FromFieldPath") yield { ...pointer, type };
  }
}

/** A patch may choose even the kind. */
export function hasFixedType(resource: ComposedResource): boolean {
  const { apiVersion, kind } = resource.base;
  const isPatched = patchesOf(resource).some(
    ({ target }) => target?.side === "composed" && /^(apiVersion|kind)$/.test(target.text),
  );
  return typeof apiVersion === "string" && typeof kind === "string" && !isPatched;
}
