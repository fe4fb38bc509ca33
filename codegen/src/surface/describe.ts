/** What users can rely on, read from the CRDs that we would ship and from each kind's model. */
import { parentsOf } from "@hawser/binding";
import type { KindModel } from "../bind/kind.ts";
import { crdOf } from "../emit/crds.ts";
import type { Schema } from "../emit/openapi.ts";
import { connectionKeysOf } from "../emit/reference.ts";
import { flatten } from "../load/attributes.ts";
import { SECTIONS, type Surface, type View } from "./surface.ts";

interface Crd {
  spec: {
    group: string;
    scope: string;
    names: { kind: string; plural: string; shortNames?: string[] };
    versions: { name: string; served: boolean; schema: { openAPIV3Schema: Schema } }[];
  };
}

const REQUIRED_TO_WRITE = /^spec\.forProvider\.(\w+) is a required parameter$/;

export function surfaceOfCrds(crds: object[]): Surface {
  const surface: Surface = {};
  for (const { spec } of crds as Crd[]) {
    for (const { name, schema } of spec.versions.filter(({ served }) => served)) {
      const view: View = { $resource: [spec.names.plural, `scope=${spec.scope}`] };
      addFields(view, schema.openAPIV3Schema, "");
      (surface[spec.names.kind] ??= {})[spec.group.includes("aws.m.") ? `m/${name}` : name] = view;
    }
  }
  return surface;
}

export function surfaceOfKinds(models: KindModel[]): Surface {
  const crds = models.flatMap((model) => [false, true].map((namespaced) => crdOf(model, new Map(), namespaced)));
  const surface = surfaceOfCrds(crds);
  for (const model of models) {
    for (const view of Object.values(surface[model.table.kind] ?? {})) addBehaviour(view, model);
  }
  return surface;
}

function addFields(view: View, block: Schema, prefix: string): void {
  for (const [name, field] of Object.entries(block.properties ?? {})) {
    const path = prefix + name;
    view[path] = [typeOf(field), ...(block.required?.includes(name) ? ["required"] : []), ...limitsOf(field)];
    addFields(view, field.items ?? field, `${path}.`);
  }
  for (const { message } of block["x-kubernetes-validations"] ?? []) {
    const needed = REQUIRED_TO_WRITE.exec(message)?.[1];
    if (needed) view[`spec.forProvider.${needed}`]?.push("required-to-write");
  }
}

function typeOf({ type, items, additionalProperties, "x-kubernetes-list-type": listType }: Schema): string {
  if (items) return `${listType === "set" ? "set" : listType === "map" ? "keyed-list" : "list"}<${typeOf(items)}>`;
  return additionalProperties ? `map<${typeOf(additionalProperties)}>` : type;
}

const SAID_ELSEWHERE = ["type", "description", "properties", "required", "x-kubernetes-list-type"];

/** Every other keyword, known or not, so that a new way to refuse a value cannot slip past. */
function limitsOf(schema: Schema): string[] {
  const { items, additionalProperties, "x-kubernetes-validations": rules = [], ...keywords } = schema;
  const inner = items ?? additionalProperties;
  return [
    ...Object.entries(keywords)
      .filter(([key, value]) => !SAID_ELSEWHERE.includes(key) && !(key.endsWith("map-type") && value === "granular"))
      .map(([key, value]) => `${key.replace("x-kubernetes-", "")}=${JSON.stringify(value)}`),
    ...rules
      .filter(({ message }) => !REQUIRED_TO_WRITE.test(message))
      .map(({ rule }) => `rule=${JSON.stringify(rule)}`),
    ...(inner ? limitsOf(inner) : []),
  ];
}

/** What a CRD does not show. */
function addBehaviour(view: View, model: KindModel): void {
  const { config } = model;
  const { strategy, id, parameter, template } = config.externalName;
  const form = template?.render(Object.fromEntries(parentsOf(config).map((field) => [field, `{${field}}`])));
  view.$externalName = [`${strategy}:${form ?? parameter ?? id}`];
  for (const key of connectionKeysOf(model)) view[`$connection:${key}`] = ["key"];
  for (const { path, type, many, computed, settable, sensitive } of flatten(model.attributes)) {
    const traits = [
      computed && settable && path !== "region" && "computed",
      type === "block" && many === "set" && "unordered",
      config.unsupported?.[path] !== undefined && "unsupported",
      config.ignored?.[path] !== undefined && "ignored",
    ].filter((trait) => typeof trait === "string");
    for (const section of Object.values(SECTIONS))
      view[section + path + (sensitive ? "SecretRef" : "")]?.push(...traits);
  }
}
