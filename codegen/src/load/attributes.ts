import type { ExtraField, Field, KindConfig } from "@hawser/binding";
import type { TerraformAttribute } from "../facts.ts";
import { camelCase } from "../names.ts";

/** A field of the API, as Terraform's schema and the config describe it. */
export interface Attribute extends Field {
  /** Dotted, without indices. */
  path: string;
  terraformPath: string[];
  single: boolean;
  required: boolean;
  computed: boolean;
  settable: boolean;
  fields?: Attribute[];
}

/** Terraform marks these optional, but upstream's spec has neither. */
const STATUS_ONLY = new Set(["id", "tagsAll"]);

/** Every kind has these, but for the region where its service has none, whatever Terraform's schema says. */
const COMMON: Record<string, ExtraField> = { id: { type: "string", statusOnly: true }, region: { type: "string" } };

export function attributesOf(config: KindConfig, terraform: Record<string, TerraformAttribute>): Attribute[] {
  const extras = Object.entries(config.extraFields ?? {}).map(([name, extra]) => extraAttribute(name, extra));
  const own = [...asConfigured(config, fromTerraform(terraform)), ...extras];
  const common = Object.entries(COMMON).filter(
    ([name]) => !own.some((each) => each.name === name) && !(name === "region" && config.regionless),
  );
  return [...own, ...common.map(([name, extra]) => extraAttribute(name, extra))]
    .map((each) => withStatusOnly(config, each))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function withStatusOnly(config: KindConfig, attribute: Attribute): Attribute {
  const { path, fields } = attribute;
  return {
    ...attribute,
    ...(config.statusOnly?.includes(path) && { settable: false, required: false }),
    ...(fields && { fields: fields.map((inner) => withStatusOnly(config, inner)) }),
  };
}

/** Terraform's fields at one level, less those omitted, and with each kept field in its released form. */
function asConfigured(config: KindConfig, terraform: Attribute[], parent?: Attribute): Attribute[] {
  const kept = Object.entries(config.keepFields ?? {}).flatMap(([path, form]) => {
    const steps = path.split(".");
    const name = steps.pop() ?? "";
    if (steps.join(".") !== (parent?.path ?? "")) return [];
    const inner = form.type === "block" && !form.fields && terraform.find((each) => each.name === name)?.fields;
    return { ...extraAttribute(name, form, parent), ...(inner && { fields: inner }) };
  });
  const others = terraform.filter(({ path }) => !config.omit?.includes(path) && !config.keepFields?.[path]);
  return [...others, ...kept].map((attribute) => {
    const { path, fields } = attribute;
    return {
      ...attribute,
      ...(config.keepOptional?.includes(path) && { required: false }),
      ...(fields && { fields: asConfigured(config, fields, attribute) }),
    };
  });
}

export function fromTerraform(attributes: Record<string, TerraformAttribute>, parent?: Attribute): Attribute[] {
  return Object.entries(attributes).map(([terraformName, facts]) => {
    const name = camelCase(terraformName);
    const path = parent ? `${parent.path}.${name}` : name;
    const attribute: Attribute = {
      name,
      path,
      terraformPath: [...(parent?.terraformPath ?? []), terraformName],
      type: facts.type,
      ...(facts.many && { many: facts.many }),
      ...(facts.sensitive && { sensitive: true }),
      single: facts.single ?? false,
      required: facts.required ?? false,
      computed: facts.computed ?? false,
      settable: Boolean(facts.required ?? facts.optional) && !STATUS_ONLY.has(path),
    };
    return facts.attributes ? { ...attribute, fields: fromTerraform(facts.attributes, attribute) } : attribute;
  });
}

export function extraAttribute(name: string, extra: ExtraField, parent?: Attribute): Attribute {
  const attribute: Attribute = {
    name,
    path: parent ? `${parent.path}.${name}` : name,
    terraformPath: [...(parent?.terraformPath ?? []), name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)],
    type: extra.type,
    ...(extra.many && { many: extra.many }),
    ...(extra.specOnly && { specOnly: true }),
    single: extra.single ?? false,
    ...(extra.sensitive && { sensitive: true }),
    required: extra.required ?? false,
    computed: extra.computed ?? false,
    settable: !extra.statusOnly && (parent?.settable ?? true),
  };
  const fields = Object.entries(extra.fields ?? {}).map(([inner, each]) => extraAttribute(inner, each, attribute));
  return extra.fields ? { ...attribute, fields } : attribute;
}

export const flatten = (attributes: Attribute[]): Attribute[] =>
  attributes.flatMap((attribute) => [attribute, ...flatten(attribute.fields ?? [])]);
