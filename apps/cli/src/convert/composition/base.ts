/** Converts a Composition's base as any object is converted, and follows its fields to their new places. */
import type { AnyObject } from "@hawser/kube";
import { asFields, asText, isFields, pickBy, type Fields } from "@hawser/runtime";
import type { ComposedResource } from "../../compositions/composition.ts";
import { MAX_INDEX, PathSet, unshared, writeAt } from "../../compositions/field-path.ts";
import { describePath, type FieldPath } from "../../manifests/manifest.ts";
import { Draft } from "../draft.ts";
import { metadataOf } from "../envelope.ts";
import { FieldCarrier } from "../fields.ts";
import type { Recipe } from "@hawser/binding";
import { carrySpec, type Target } from "../rewrite.ts";

/** Written into a field before a conversion, and looked for afterwards. In lower case, which no recipe changes. */
const MARK = "hawser-mark-";

const markOf = (path: FieldPath): string => MARK + Buffer.from(JSON.stringify(path)).toString("hex");

export const isMarked = (value: unknown): boolean => typeof value === "string" && value.includes(MARK);

/** A draft of the resource's base, with a mark at each of the paths. `parent` is the Composition's. */
export function draftOf(parent: Draft, { at, base }: ComposedResource, marked: readonly FieldPath[] = []): Draft {
  const object = unshared(base);
  for (const path of marked) writeAt(object, path, markOf(path), MAX_INDEX);
  const metadata = asFields(object.metadata);
  const name = asText(metadata.name);
  const manifest = {
    file: parent.manifest.file,
    object: { ...object, metadata: { ...metadata, name: name ?? "" } } as AnyObject,
    ...(name === undefined && { generatedName: true as const }),
    lineOf: (path: FieldPath) => parent.manifest.lineOf([...at, "base", ...path]),
  };
  // One base stands for many objects, so it can name no resource to adopt.
  return new Draft(manifest, { ...parent.options, new: true }, true);
}

export function convertBase(draft: Draft, recipe: Recipe, target: Target): Fields {
  const spec = carrySpec(draft, recipe, target);
  const { annotations, ...given } = draft.manifest.object.metadata;
  const all = { ...given, ...metadataOf(draft, draft.externalName), name: draft.givenName };
  const metadata = pickBy(all, (value) => value !== undefined);
  return { ...target.type, ...(Object.keys(metadata).length > 0 && { metadata }), spec };
}

export interface Trace {
  /** Where the field's value is found unchanged after the conversion. Nowhere, if it was dropped or reshaped. */
  places: FieldPath[];
  /** The converted object in which it was looked for. */
  object: Fields;
  /** Why it was dropped, if the conversion said. */
  reason: string | undefined;
}

export type Tracer = (path: FieldPath) => Trace | undefined;

/**
 * Follows the paths through `convert`. They go together, since one field can decide where another goes, except that a
 * path that leads on to another needs a turn of its own.
 */
export function trace(
  paths: readonly FieldPath[],
  convert: (marked: readonly FieldPath[]) => { object: Fields; draft: Draft },
): Tracer {
  const holders = new PathSet();
  for (const path of paths) holders.add(path.slice(0, -1));
  const turnOf = (path: FieldPath): number => (holders.leadsFrom(path) ? path.length : 0);
  const leaves = paths.filter((path) => turnOf(path) === 0);
  const traces = new Map<string, Trace>();
  for (const turn of new Set(paths.map(turnOf))) {
    const own = paths.filter((path) => turnOf(path) === turn);
    const { object, draft } = convert([...leaves, ...own]);
    // A remark about one field starts with its path.
    const reasons = new Map(
      draft.remarks.map(({ message }) => message.split(/: (.*)/s, 2) as [string, string | undefined]),
    );
    const traceOf = (path: FieldPath): Trace => ({ object, places: [], reason: reasons.get(describePath(path)) });
    const found = new Map(own.map((path): [string, Trace] => [markOf(path), traceOf(path)]));
    for (const [text, place] of textsIn(object, [])) found.get(text)?.places.push(place);
    for (const [mark, each] of found) traces.set(mark, each);
  }
  return (path) => traces.get(markOf(path));
}

/** Leaves out what lies under a key that a patch gives, since no path can name that. */
function* textsIn(value: unknown, path: FieldPath): Generator<[string, FieldPath]> {
  if (typeof value === "string") yield [value, path];
  const children = Array.isArray(value) ? value.entries() : Object.entries(isFields(value) ? value : {});
  for (const [step, child] of children) if (!isMarked(step)) yield* textsIn(child, [...path, step]);
}

/** Converts a status that has a mark at each of the paths, which start with `status.atProvider`. */
export function convertStatus(draft: Draft, recipe: Recipe, target: Target, marked: readonly FieldPath[]): Fields {
  const forProvider = {};
  for (const path of marked) writeAt(forProvider, path.slice(2), markOf(path), MAX_INDEX);
  const { kind } = draft.manifest.object;
  // The community provider has AWS's names, as in `brokerARN` and `integrationID`.
  const fields = { ...recipe.fields, [`${kind}ARN`]: "arn", [`${kind}ID`]: "id", ...recipe.status };
  const schema = target.schema.properties?.status?.properties?.atProvider ?? {};
  const atProvider = new FieldCarrier(draft, { ...recipe, fields }).carry(forProvider, schema, ["spec", "forProvider"]);
  return { status: { atProvider } };
}
