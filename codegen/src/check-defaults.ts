/** A default is sent as it stands, so one of the wrong type would fail only at AWS. */
import { parentsOf } from "@hawser/binding";
import { isFields } from "@hawser/runtime";
import type { Scope } from "./bind/rows.ts";
import type { SdkFacts } from "./facts.ts";
import { type Attribute, flatten } from "./load/attributes.ts";

function fits(attribute: Attribute, value: unknown): boolean {
  const { many, ...item } = attribute;
  if (many) return Array.isArray(value) && value.every((each) => fits(item, each));
  if (item.type === "map") return isFields(value) && Object.values(value).every((each) => typeof each === "string");
  if (item.type !== "block") return typeof value === item.type;
  const fitsField = ([name, inner]: [string, unknown]): boolean =>
    item.fields?.some((field) => field.name === name && fits(field, inner)) ?? false;
  return isFields(value) && Object.entries(value).every(fitsField);
}

export function* checkDefaults({ config, binder }: Scope, attributes: Attribute[], sdk: SdkFacts): Generator<string> {
  for (const attribute of flatten(attributes)) {
    const { path, type, many } = attribute;
    const rule = config.fields?.[path];
    if (rule?.default === undefined) continue;
    // This is how a parent of any type says that it may be left unset.
    if (rule.default === "" && parentsOf(config).includes(path)) continue;
    const title = `the default ${JSON.stringify(rule.default)} of ${path}`;
    if (!fits(attribute, rule.default)) {
      yield `${title} does not fit it: the field is a ${many ? `${many} of ${type}s` : type}`;
      continue;
    }
    const values = sdk.enums?.[sdk.enumMembers?.[binder.sources.get(path) ?? ""] ?? ""];
    if (!values || type !== "string" || rule.encode) continue;
    // Some services take an enum in any letter case, and Terraform's default may differ so.
    const allowed = ["", ...values.map((value) => value.toLowerCase())];
    if (![rule.default].flat().every((value) => allowed.includes((value as string).toLowerCase())))
      yield `${title} is none of ${values.join(", ")}`;
  }
}
