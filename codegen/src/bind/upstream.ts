/** Completes a kind's config from the facts of upstream's API, so that a person writes only what differs from them. */
import { isDeepStrictEqual } from "node:util";
import { type ExtraField, type KindConfig, parentsOf, type ReferenceRule } from "@hawser/binding";
import { pickBy } from "@hawser/runtime";
import { GenerationError } from "../errors.ts";
import type { UpstreamField, UpstreamKind } from "../facts.ts";
import { type Attribute, flatten, fromTerraform } from "../load/attributes.ts";
import type { Facts } from "../load/families.ts";
import { parentOf } from "../names.ts";

type FieldKeys = Required<Pick<KindConfig, "omit" | "statusOnly" | "keepOptional" | "extraFields" | "keepFields">>;

/** The keys of a config that the facts answer, with the config's own answers merged in. It is plain data. */
export type Implied = Partial<FieldKeys> &
  Pick<
    KindConfig,
    "terraform" | "versions" | "storedVersion" | "namespacedVersion" | "references" | "notInInitProvider"
  >;

export interface Completion {
  implied: Implied;
  problems: string[];
}

/** The result says everything itself, so binding it again gives the same table. */
export const completed = ({ followsUpstream, ...config }: KindConfig, implied: Implied): KindConfig => ({
  ...config,
  ...implied,
});

const repeats = (what: string): string => `${what} repeats what upstream.json says; remove it`;

/** A config in the first release's form says everything itself, as does one of a kind that upstream lacks. */
export function completeFromUpstream(family: string, config: KindConfig, facts: Facts): Completion {
  const upstream = config.followsUpstream && facts.upstream?.kinds[config.kind];
  if (config.followsUpstream && !facts.upstream && `${family}/${config.kind}` in (facts.plurals ?? {})) {
    throw new GenerationError([`schemas/${family} has no upstream.json; run \`npm run upstream -- <checkout>\``]);
  }
  if (!upstream) return { implied: {}, problems: [] };

  const type = config.terraform ?? upstream.terraform;
  const terraform = config.terraform ?? (facts.terraform.lacks?.includes(type) ? undefined : type);
  const attributes = flatten(fromTerraform(facts.terraform.resources[type] ?? {}));
  const fields = fieldKeysOf(config, upstream, attributes);
  const references = referencesOf(family, config, upstream);
  const notInInit = Object.entries(upstream.fields).flatMap(([path, { spec, init }]) =>
    spec && !init && path !== "region" && (upstream.fields[parentOf(path)]?.init ?? !path.includes(".")) ? path : [],
  );
  const versions = config.versions ?? upstream.versions;
  const implied: Implied = {
    terraform,
    versions,
    storedVersion: config.storedVersion ?? (config.versions ? undefined : upstream.storedVersion),
    namespacedVersion: config.namespacedVersion ?? upstream.namespacedVersion,
    references: references.rules,
    notInInitProvider: notInInit.filter((path) => !config.fields?.[path]?.inInitProvider),
    omit: [...fields.omit, ...(config.omit ?? [])],
    statusOnly: [...fields.statusOnly, ...(config.statusOnly ?? [])],
    keepOptional: [...fields.keepOptional, ...(config.keepOptional ?? [])],
    ...formsOf(config, fields, attributes),
  };
  const problems = [
    ...references.problems,
    ...checkRepeats(config, upstream, fields),
    ...checkDepartures(config, upstream, notInInit),
  ];
  const matters = (value: object | string | undefined, key: string): boolean =>
    value !== undefined && (Object.keys(value).length > 0 || key in config);
  return { implied: pickBy(implied, matters), problems };
}

/** The config's form of a field wins. `extraFields` can only add at the top level, so any other is kept. */
function formsOf(
  config: KindConfig,
  derived: FieldKeys,
  attributes: Attribute[],
): Pick<FieldKeys, "extraFields" | "keepFields"> {
  const forms = { ...derived.extraFields, ...derived.keepFields, ...config.extraFields, ...config.keepFields };
  const isExtra = (path: string): boolean =>
    !path.includes(".") && !config.keepFields?.[path] && !attributes.some((each) => each.path === path);
  return {
    extraFields: pickBy(forms, (_form, path) => isExtra(path)),
    keepFields: pickBy(forms, (_form, path) => !isExtra(path)),
  };
}

function* checkRepeats(config: KindConfig, upstream: UpstreamKind, fields: FieldKeys): Generator<string> {
  for (const key of ["terraform", "versions", "storedVersion", "namespacedVersion"] as const) {
    if (isDeepStrictEqual(config[key], upstream[key])) yield repeats(key);
  }
  for (const key of ["omit", "statusOnly", "keepOptional"] as const) {
    for (const path of config[key] ?? []) if (fields[key].includes(path)) yield repeats(`${key} of ${path}`);
  }
  for (const [key, word] of [
    ["extraFields", "declared"],
    ["keepFields", "keep"],
  ] as const) {
    for (const [path, form] of Object.entries(config[key] ?? {})) {
      const known = fields.extraFields[path] ?? fields.keepFields[path];
      if (isDeepStrictEqual(form, known)) yield repeats(`${word} of ${path}`);
    }
  }
}

function* checkDepartures(config: KindConfig, upstream: UpstreamKind, notInInit: string[]): Generator<string> {
  for (const [path, rule] of Object.entries(config.fields ?? {})) {
    if (rule?.inInitProvider && !notInInit.includes(path)) yield repeats(`inInitProvider of ${path}`);
    if (rule?.beyondUpstream && path in upstream.fields) yield `upstream has ${path}; remove its beyondUpstream`;
  }
  if (Boolean(config.regionless) === Boolean(upstream.fields.region?.spec))
    yield `upstream's spec has ${config.regionless ? "a" : "no"} region; correct the family's regionless`;
}

/** Where upstream's fields differ from Terraform's, in the words of a config. */
function fieldKeysOf(config: KindConfig, upstream: UpstreamKind, attributes: Attribute[]): FieldKeys {
  const keys: FieldKeys = { omit: [], statusOnly: [], keepOptional: [], extraFields: {}, keepFields: {} };
  const byPath = new Map(attributes.map((each) => [each.path, each]));
  const isShared = (path: string): boolean =>
    path === "" || (path in upstream.fields && byPath.get(path)?.type === "block");
  for (const { path, settable, required } of attributes.filter((each) => isShared(parentOf(each.path)))) {
    const theirs = upstream.fields[path];
    const isInSpec = !path.includes(".") || upstream.fields[parentOf(path)]?.spec;
    if (!theirs) {
      if (!config.fields?.[path]?.beyondUpstream && !config.keepFields?.[path] && !config.extraFields?.[path])
        keys.omit.push(path);
    } else if (settable && !theirs.spec) {
      if (isInSpec) keys.statusOnly.push(path);
    } else if (required && !theirs.required && !path.includes(".") && !(path in upstream.references)) {
      keys.keepOptional.push(path);
    }
  }
  for (const [path, theirs] of Object.entries(upstream.fields)) {
    if (path === "region" || !isShared(parentOf(path))) continue;
    const attribute = byPath.get(path);
    if (!attribute) (path.includes(".") ? keys.keepFields : keys.extraFields)[path] = formOf(config, upstream, path);
    else if (differs(attribute, theirs)) {
      // A block without `fields` keeps Terraform's, which know more than a CRD does.
      const { fields, ...form } = formOf(config, upstream, path);
      keys.keepFields[path] = {
        ...form,
        ...(attribute.type !== "block" && fields && { fields }),
        ...(attribute.computed && { computed: true }),
      };
    }
  }
  return keys;
}

function differs(attribute: Attribute, theirs: UpstreamField): boolean {
  if (!theirs.spec && !theirs.status) return false;
  const shapeOf = ({ type, many, sensitive }: Attribute | UpstreamField): unknown => [type, !many, !sensitive];
  return !isDeepStrictEqual(shapeOf(attribute), shapeOf(theirs)) || (theirs.spec === true && !attribute.settable);
}

function formOf(config: KindConfig, upstream: UpstreamKind, path: string, isInSpec = true): ExtraField {
  const { spec, init, status, ...form } = upstream.fields[path] ?? { type: "string" };
  const inner = Object.keys(upstream.fields).filter((each) => parentOf(each) === path);
  const fields = inner.map(
    (each) => [each.slice(path.length + 1), formOf(config, upstream, each, spec === true)] as const,
  );
  return {
    ...form,
    // A CRD cannot require a field that a reference may fill.
    ...(path in upstream.references && parentsOf(config).includes(path) && { required: true }),
    ...(!spec && isInSpec && { statusOnly: true }),
    ...(spec && !init && !status && !form.sensitive && { specOnly: true }),
    ...(form.type === "block" && { fields: Object.fromEntries(fields) }),
  };
}

function referencesOf(
  family: string,
  config: KindConfig,
  upstream: UpstreamKind,
): { rules: Record<string, ReferenceRule>; problems: string[] } {
  const rules = { ...config.references } as Record<string, ReferenceRule>;
  const problems: string[] = [];
  for (const [path, { ref, selector, extractor, ...theirs }] of Object.entries(upstream.references)) {
    if (config.omit?.some((each) => `${path}.`.startsWith(`${each}.`)) ?? false) continue;
    const own = config.references?.[path];
    const keepsNames = own?.named === undefined || `${own.named}Selector` === selector;
    rules[path] = { ...(own ?? theirs), ...(keepsNames && { names: { ref, selector } }) };
    if (!own && extractor !== undefined)
      problems.push(`upstream fills ${path} with its own function ${extractor}; say what that takes with ref`);
    const isSame = [theirs.target, theirs.target.replace(`${family}/`, "")].includes(own?.target ?? "");
    if (isSame && keepsNames && extractor === undefined && own?.from === theirs.from && own?.prefix === theirs.prefix)
      problems.push(repeats(`ref of ${path}`));
  }
  return { rules, problems };
}
