/** Judges the values that one object gives. What it lacks is no concern here, so it may be only a part of an object. */
import type { BoundKind } from "@hawser/binding";
import type { AnyObject } from "@hawser/kube";
import { ANNOTATIONS, asFields, asList, asText, type Fields } from "@hawser/runtime";
import { findKind } from "../catalogue.ts";
import { type FieldPath, isRecord } from "../manifests/manifest.ts";
import { holdsPlaceholder } from "../manifests/placeholders.ts";
import { checkAnnotations } from "./annotations.ts";
import { checkDocument, type Place } from "./document.ts";
import { error, type Fault, warning } from "./fault.ts";
import { type KindRules, rulesOf } from "./field-rules.ts";
import { checkRegion } from "./region.ts";
import { breachOf, checkText } from "./text.ts";

export interface ValueOptions {
  /** Whether something else, such as a Composition's patch, gives the value at this path. It is then not judged. */
  supplied?: (path: FieldPath) => boolean;
  /** The object's ProviderConfig sets skip_region_validation. */
  skipsRegionValidation?: boolean;
}

/** Regions, enums, names, JSON documents and annotations. The object may be of any version, and need have no name. */
export async function checkValues(object: AnyObject, options: ValueOptions = {}): Promise<Fault[]> {
  const { supplied = () => false, skipsRegionValidation = false } = options;
  const kind = (await findKind(object))?.kind;
  if (!kind) return [];
  const region = asText(asFields(asFields(object.spec).forProvider).region);
  const isNameSupplied = supplied(["metadata", "annotations", ANNOTATIONS.externalName]);
  const faults = [
    ...checkAnnotations(asFields(object.metadata), { reboots: kind.config.hooks?.reboot !== undefined }),
    ...(region === undefined || holdsPlaceholder(region) ? [] : checkRegion(region, skipsRegionValidation)),
    ...(await checkSettings(object, kind)).filter(({ path }) => !isNameSupplied || !isName(path)),
  ];
  return faults.filter(({ path }) => !path.some((_step, at) => supplied(path.slice(0, at + 1))));
}

/** The part that AWS judges: the resource's name and its fields. */
export async function checkSettings(object: AnyObject, kind: BoundKind): Promise<Fault[]> {
  const rules = await rulesOf(kind);
  return [
    ...(allows(object, "Create") ? checkName(asFields(object.metadata), rules) : []),
    ...checkFields(object, rules),
  ];
}

/** Whether the management policies allow any of the actions. */
export function allows({ spec }: AnyObject, ...actions: ("Create" | "Update")[]): boolean {
  const policies = asList(asFields(spec).managementPolicies ?? ["*"]);
  return ["*", ...actions].some((action) => policies.includes(action));
}

export const isName = (path: FieldPath): boolean => path.length === 2 && path[0] === "metadata" && path[1] === "name";

function* checkName(metadata: Fields, { name: rule }: KindRules): Generator<Fault> {
  const externalName = asText(asFields(metadata.annotations)[ANNOTATIONS.externalName]);
  const name = externalName ?? asText(metadata.name);
  const breach = rule && name !== undefined && !holdsPlaceholder(name) ? breachOf(name, rule) : undefined;
  if (breach === undefined) return;
  if (externalName === undefined) {
    const remedy = `or else set the annotation ${ANNOTATIONS.externalName}`;
    yield error(["metadata", "name"], `metadata.name becomes the name in AWS, so it ${breach}; ${remedy}`);
  } else if (!externalName.includes(":")) {
    // A colon marks an ARN, or a name that AWS gave, as to an automatic snapshot.
    const path = ["metadata", "annotations", ANNOTATIONS.externalName];
    yield warning(path, `unless the resource exists already, its external name ${breach}`);
  }
}

function* checkFields(object: AnyObject, { fields }: KindRules): Generator<Fault> {
  // AWS never sees the settings of an object that only observes, but a provider still parses its documents.
  const isSent = allows(object, "Create", "Update");
  const checkLeaf = (text: string, { path, key }: Place): Iterable<Fault> => {
    const rule = fields.get(key);
    if (rule?.document !== undefined && text !== "")
      return checkDocument(text, rule.document, { path, key }, checkLeaf);
    return rule && isSent ? checkText(text, rule, path) : [];
  };
  const parents = new Set([...fields.keys()].flatMap(prefixesOf));

  // Lists are passed through, since old versions spell a single block as one.
  function* check(value: unknown, { path, key }: Place): Generator<Fault> {
    if (typeof value === "string") yield* checkLeaf(value, { path, key });
    else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        if (!Array.isArray(item)) yield* check(item, { path: [...path, index], key });
      }
    } else if (isRecord(value)) {
      for (const [name, item] of Object.entries(value)) {
        const inner = key === "" ? name : `${key}.${name}`;
        if (parents.has(inner)) yield* check(item, { path: [...path, name], key: inner });
      }
    }
  }
  for (const section of ["forProvider", "initProvider"]) {
    yield* check(asFields(asFields(object.spec)[section]), { path: ["spec", section], key: "" });
  }
}

/** `a.b` gives `a` and `a.b`. */
const prefixesOf = (key: string): string[] =>
  key.split(".").map((_step, at, steps) => steps.slice(0, at + 1).join("."));
