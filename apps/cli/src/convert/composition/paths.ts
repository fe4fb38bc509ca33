/** Where the paths into one composed resource lead once its base is converted. */
import type { Schema } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { ANNOTATIONS, asFields, type Fields } from "@hawser/runtime";
import { patchesOf, type ComposedResource } from "../../compositions/composition.ts";
import { formatFieldPath, readAt, startsWith, WILDCARD, writeAt } from "../../compositions/field-path.ts";
import { describeType } from "../../compositions/patch-types.ts";
import type { Patch, Pointer } from "../../compositions/patch.ts";
import { follow, schemaWithStatus } from "../../compositions/schema-path.ts";
import { lookUpKind, type CrdSource } from "../../manifests/kinds.ts";
import type { FieldPath } from "../../manifests/manifest.ts";
import type { Draft } from "../draft.ts";
import type { Recipe } from "@hawser/binding";
import type { Target } from "../rewrite.ts";
import { convertBase, convertStatus, draftOf, isMarked, trace, type Trace, type Tracer } from "./base.ts";

export interface Move {
  /** Empty if the path cannot be rewritten. One value may now go to two fields. */
  paths: FieldPath[];
  /** What is left for the user to do. */
  remark?: string;
}

/** One resource on its way to Hawser's API. */
export interface Conversion {
  parent: Draft;
  resource: ComposedResource;
  recipe: Recipe;
  target: Target;
  /** The converted base, which gains what the new paths need. */
  base: Fields;
}

const EXTERNAL_NAME = ["metadata", "annotations", ANNOTATIONS.externalName];
const OBSERVED = ["status", "atProvider"];

const isIndex = (step: string | number): step is number => typeof step === "number";

const pathsInto = (pointers: readonly Pointer[]): FieldPath[] =>
  pointers.flatMap(({ side, path }) => (side === "composed" && path ? [path] : []));

/** The first item stands for all that a wildcard matches in a list. */
function concrete(path: FieldPath, base: Fields): FieldPath {
  const steps = [...path];
  for (const [depth, step] of path.entries()) {
    if (step === WILDCARD && Array.isArray(readAt(base, steps.slice(0, depth)))) steps[depth] = 0;
  }
  return steps;
}

export function writtenPaths(resource: ComposedResource): FieldPath[] {
  const targets = patchesOf(resource).flatMap(({ target }) => target ?? []);
  return pathsInto(targets).map((path) => concrete(path, resource.base));
}

export class PathMover {
  readonly #conversion: Conversion;
  /** Known only where the source is one of Hawser's own kinds. */
  readonly #source: Schema | undefined;
  readonly #written: Tracer;
  readonly #read: Tracer;
  readonly #observed: Tracer;

  constructor(conversion: Conversion, crds: CrdSource) {
    const { parent, resource, recipe, target } = conversion;
    this.#conversion = conversion;
    const source = lookUpKind(resource.base as AnyObject, crds);
    this.#source = "schema" in source ? schemaWithStatus(source, resource.base) : undefined;

    const withSpec = (marked: readonly FieldPath[]): { object: Fields; draft: Draft } => {
      const draft = draftOf(parent, resource, marked);
      return { draft, object: convertBase(draft, recipe, target) };
    };
    const read = pathsInto([...patchesOf(resource).flatMap(({ sources }) => sources), ...resource.probes]);
    const under = (start: FieldPath): FieldPath[] => read.filter((path) => startsWith(path, start));
    this.#written = trace(writtenPaths(resource), withSpec);
    this.#read = trace(under(["spec"]), withSpec);
    this.#observed = trace(under(OBSERVED), (marked) => {
      const draft = draftOf(parent, resource);
      return { draft, object: convertStatus(draft, recipe, target, marked) };
    });
  }

  ofWrite(path: FieldPath, { expands }: Patch): Move {
    const { resource, base } = this.#conversion;
    // Crossplane reads no status from a Composition, and most metadata means the same to every provider.
    const isPlain = path[0] !== "spec" && !startsWith(path, ["metadata", "name"]) && !startsWith(path, EXTERNAL_NAME);
    if (isPlain) return { paths: [path] };
    const first = concrete(path, resource.base);
    const found = this.#written(first);
    const places = found?.places.filter((place) => completeItem(base, found.object, place)) ?? [];
    const move = this.#judged(first, places, found);
    if (!expands) return move;
    const paths = move.paths.map((place) => withWildcards(place, path, first, resource.base));
    return paths.every((each) => each !== undefined)
      ? { ...move, paths }
      : { paths: [], remark: "its items no longer make one list" };
  }

  ofRead(path: FieldPath): Move {
    const { oldExternalName } = this.#conversion.recipe;
    if (startsWith(path, EXTERNAL_NAME) && oldExternalName) return { paths: [[...OBSERVED, oldExternalName]] };
    if (path[0] !== "spec" && !startsWith(path, OBSERVED)) return { paths: [path] };
    const found = path[0] === "spec" ? this.#read(path) : this.#observed(path);
    return this.#judged(path, found?.places.slice(0, 1) ?? [], found);
  }

  #judged(path: FieldPath, places: FieldPath[], found: Trace | undefined): Move {
    if (places.length === 0) return { paths: [], remark: found?.reason ?? this.#placeless(path) };
    const reshaped = places.find((place) => !this.#keepsShape(path, place));
    const remark = reshaped && `it is a whole block, which must now have the form of ${formatFieldPath(reshaped)}`;
    return { paths: places, remark };
  }

  #placeless(path: FieldPath): string {
    const { recipe, target } = this.#conversion;
    const now = schemaAt(target.schema, path);
    const has = now.type
      ? `has it in another form, as ${describeType(now)}`
      : "has no such field, or has it in another form";
    return `Hawser's ${recipe.kind} ${has}`;
  }

  /** A patch copies a block as it is, so nothing inside it gets converted. */
  #keepsShape(path: FieldPath, place: FieldPath): boolean {
    const { parent, target } = this.#conversion;
    const now = schemaAt(target.schema, place);
    if (!(now.items ?? now).properties) return true;
    if (this.#source) return isWithin(schemaAt(this.#source, path), now);
    // Every provider has Crossplane's references, but in a namespace those to Secrets and configs differ.
    const name = String(place.findLast((step) => !isIndex(step)));
    const differs = parent.options.namespace !== undefined && /Secret|providerConfig/.test(name);
    return /(Refs?|Selector)$/.test(name) && !differs;
  }
}

function schemaAt(root: Schema, path: FieldPath): Schema {
  const end = follow(root, path);
  return "schema" in end ? end.schema : {};
}

/** Whether the wide schema takes all that the narrow one does. */
function isWithin(narrow: Schema, wide: Schema | undefined): boolean {
  if (!wide || narrow.type !== wide.type) return false;
  if (narrow.items) return isWithin(narrow.items, wide.items);
  return Object.entries(narrow.properties ?? {}).every(([key, field]) => isWithin(field, wide.properties?.[key]));
}

/** Where a map became a list, a key in the patch's path became a field of an item, which the base must now have. */
function completeItem(base: Fields, traced: Fields, place: FieldPath): boolean {
  const item = place.slice(0, place.findLastIndex(isIndex) + 1);
  const fields = item.length > 0 ? Object.entries(asFields(readAt(traced, item))) : [];
  return fields
    .filter(([, value]) => typeof value === "string" && !isMarked(value))
    .every(([key, value]) => readAt(base, [...item, key]) !== undefined || writeAt(base, [...item, key], value));
}

/** Puts back the wildcards of `path`, for which `first` has indices. Nothing if the lists no longer correspond. */
function withWildcards(place: FieldPath, path: FieldPath, first: FieldPath, base: Fields): FieldPath | undefined {
  const lists = [...first.keys()].filter((depth) => isIndex(first[depth] ?? ""));
  if (place.filter(isIndex).length === lists.length) {
    const steps = lists.map((depth) => path[depth] ?? 0);
    return place.map((step) => (isIndex(step) ? (steps.shift() ?? step) : step));
  }
  const hasOneItem = (depth: number): boolean => readAt(base, [...first.slice(0, depth), 1]) === undefined;
  return lists.filter((depth) => path[depth] === WILDCARD).every(hasOneItem) ? place : undefined;
}
