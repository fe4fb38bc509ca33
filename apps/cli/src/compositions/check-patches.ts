/** Checks patches, readiness checks and connection details against the schemas that their paths lead into. */
import type { Schema } from "@hawser/catalog";
import { asFields, asList, asText } from "@hawser/runtime";
import { didYouMean } from "../manifests/spelling.ts";
import { error, type Fault, type Severity } from "../validate/fault.ts";
import type { PatchEntry, Probe } from "./composition.ts";
import { MAX_INDEX } from "./field-path.ts";
import { describeType, fits, misfitOf } from "./patch-types.ts";
import { DEFAULT_TYPE, type Directions, type Patch, type Pointer, type Side } from "./patch.ts";
import { follow } from "./schema-path.ts";

/** What the paths of one resource's patches lead into. A side with no schema is not checked. */
export interface Surroundings {
  sides: Partial<Record<Side, { title: string; schema: Schema }>>;
  classic: boolean;
}

const PATCH_FIELDS = ["type", "fromFieldPath", "toFieldPath", "combine", "transforms", "policy", "patchSetName"];

const MATCHED_TYPES = new Map<unknown, Schema>([
  ["MatchString", { type: "string" }],
  ["MatchInteger", { type: "integer" }],
  ["MatchTrue", { type: "boolean" }],
  ["MatchFalse", { type: "boolean" }],
]);

export function* checkEntry({ at, fields, patches }: PatchEntry): Generator<Fault> {
  if (patches) return;
  const name = asText(fields.patchSetName);
  yield error(
    [...at, "patchSetName"],
    name === undefined ? "patchSetName is missing" : `there is no patch set ${name}`,
  );
}

/** What a patch needs whatever it patches. */
export function* checkForm({ at, fields, combines }: Patch, directions: Directions): Generator<Fault> {
  const unknown = Object.keys(fields).filter((key) => !PATCH_FIELDS.includes(key));
  for (const key of unknown) yield error([...at, key], `a patch has no field ${key}${didYouMean(key, PATCH_FIELDS)}`);
  const type = fields.type ?? DEFAULT_TYPE;
  if (!directions.has(type)) {
    const hint = didYouMean(asText(type) ?? "", [...directions.keys()].map(String));
    yield error([...at, "type"], `a patch here cannot be of type ${JSON.stringify(type)}${hint}`);
  } else if (unknown.length === 0) {
    const missing = (what: string): Fault => error(at, `a patch of type ${JSON.stringify(type)} needs ${what}`);
    const key = combines ? "toFieldPath" : "fromFieldPath";
    if (typeof fields[key] !== "string") yield missing(key);
    if (combines && asList(asFields(fields.combine).variables).length === 0) yield missing("combine.variables");
  }
}

/** With `overwritten`, a later patch replaces what this one gives, so its type does not matter. */
export function* checkPaths(patch: Patch, { sides, classic }: Surroundings, overwritten = false): Generator<Fault> {
  const { sources, target, expands, required } = patch;
  // The composite's API is not ours, so a path into it is an error only where Crossplane would not just skip the patch.
  let source: Schema = {};
  for (const pointer of sources) {
    source = yield* schemaAt(pointer, sides, pointer.side === "composite" && !required ? "warning" : "error");
  }
  if (!target) return;
  const severity = target.side === "composite" && classic ? "warning" : "error";
  const taken = yield* schemaAt(target, sides, severity, expands);
  if (target.path?.some((step) => typeof step === "number" && step > MAX_INDEX)) {
    yield error(target.at, `${target.text} has an index above ${MAX_INDEX}, which Crossplane refuses`);
  }
  const misfit = overwritten ? undefined : misfitOf(patch, source, taken);
  if (misfit) {
    yield error(target.at, `${target.text} takes ${describeType(taken)}, but the patch gives ${describeType(misfit)}`);
  }
}

export function* checkProbe(probe: Probe, { sides }: Surroundings): Generator<Fault> {
  const found = yield* schemaAt(probe, sides, "error");
  const matched = MATCHED_TYPES.get(probe.type);
  if (matched && !fits(found, matched)) {
    yield error(probe.at, `${probe.text} is ${describeType(found)}, but the check needs ${describeType(matched)}`);
  }
}

/** Yields the fault of a path that leads nowhere, and returns the schema at its end, or an empty one. */
function* schemaAt(
  { side, at, text, path }: Pointer,
  sides: Surroundings["sides"],
  severity: Severity,
  expands = false,
): Generator<Fault, Schema> {
  if (!path) {
    yield error(at, `${JSON.stringify(text)} is no field path; write it as in spec.list[0].map[key.with.dots]`);
    return {};
  }
  const object = sides[side];
  const end = follow(object?.schema ?? {}, path, expands);
  if ("schema" in end) return end.schema;
  yield { severity, path: at, message: `${text} leads nowhere in ${object?.title ?? side}: ${end.reason}` };
  return {};
}
