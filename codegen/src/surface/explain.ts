/** Differences as lines for a person, each break with the config that would mend it. */
import type { ExtraField } from "@hawser/binding";
import type { Difference } from "./compare.ts";
import { SECTIONS, splitPath, type Surface, type View } from "./surface.ts";

const REFERENCE = /(?<!Secret)(Refs?|Selector)$/;

export const nameInConfig = (field: string): string => field.replace(/SecretRef$/, "");

/**
 * One line for a difference that several versions or sections share, or every kind. The remedies of the `defined`
 * kinds are in `defineKind`'s form.
 */
export function explain(
  family: string,
  differences: Difference[],
  released: Surface,
  defined: string[] = [],
): string[] {
  const groups = new Map<string, Difference[]>();
  for (const difference of differences) {
    const { kind, version, path, what, breaks } = difference;
    // A block's type reads differently in the versions that spell it as a list, but it is one change.
    const key = [kind, path === undefined ? version : splitPath(path).field, breaks === "retyped" || what].join(" ");
    groups.set(key, [...(groups.get(key) ?? []), difference]);
  }
  const lines = [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const views = released[first.kind] ?? {};
    const versions = [...new Set(group.flatMap(({ version }) => version ?? []))];
    const only = first.path !== undefined && versions.length < Object.keys(views).length;
    const line = `${family}/${first.kind}: ${subjectOf(group)} ${first.what}${only ? ` in ${versions.join(", ")}` : ""}`;
    const remedy =
      first.breaks &&
      family !== "config" &&
      (defined.includes(first.kind) ? fieldRemedyOf(group, views) : remedyOf(first, views));
    return remedy ? `${line}\n    ${remedy}` : line;
  });
  const kinds = Object.keys(released);
  const forAll = lines.map((line) => line.replace(/\/\w+:/, "/*:"));
  const isShared = (general: string): boolean =>
    kinds.length > 1 && kinds.every((kind) => lines.includes(general.replace("*", kind)));
  return [...new Set(forAll.map((general, at) => (isShared(general) ? general : (lines[at] ?? ""))))];
}

function subjectOf(group: Difference[]): string {
  const { version, path } = group[0] ?? {};
  if (path === undefined) return version === undefined ? "the kind" : `the version ${version}`;
  if (path === "$externalName") return "the external name";
  if (path === "$resource") return "the resource";
  if (path.startsWith("$connection:")) return `the connection secret key ${path.slice("$connection:".length)}`;
  const inSpec = group.some((each) => each.path?.startsWith("spec."));
  return inSpec ? splitPath(path).field : path;
}

function remedyOf({ path, version, breaks }: Difference, views: Record<string, View>): string | undefined {
  if (path === undefined) return version && "keep it in versions or namespacedVersion";
  if (path.startsWith("$connection:")) return "keep it in the connection hook or in publishAs";
  const { section, field } = splitPath(path);
  if (!section || breaks === "narrowed") return undefined;
  const name = nameInConfig(field);
  if (breaks === "required") {
    const kept = formOf(views, field)?.computed ? `, fields: { "${name}": { remove: "keep" } }` : "";
    return `keepOptional: ["${name}"]${kept}`;
  }
  if (REFERENCE.test(field)) return "keep its entry in references";
  const form = formOf(views, field);
  if (!form) return "keep it in oldFields";
  const { fields, ...outer } = form;
  return `keepFields: ${literalOf({ [name]: breaks === "retyped" ? outer : form })}`;
}

const literalOf = (value: object): string =>
  JSON.stringify(value, null, 1)
    .replace(/\s+/g, " ")
    .replace(/"(\w+)":/g, "$1:");

/** The same, where each field says it of itself. */
function fieldRemedyOf(group: Difference[], views: Record<string, View>): string | undefined {
  const [first] = group;
  const general = first && remedyOf(first, views);
  const { section, field } = splitPath(first?.path ?? "");
  if (!general || !section) return general;
  const ofField = (rule: object): string => `fields: { "${nameInConfig(field)}": ${literalOf(rule)} }`;
  const form = formOf(views, field);
  if (first.breaks === "required") return ofField({ keepOptional: true, ...(form?.computed && { remove: "keep" }) });
  const isOnlyInInit = group.every(({ path }) => path?.startsWith(SECTIONS.init));
  if (REFERENCE.test(field)) return `give its field ${isOnlyInInit ? "inInitProvider" : "a ref"}`;
  if (isOnlyInInit) return ofField({ inInitProvider: true });
  if (!form) return general;
  const { fields, ...outer } = form;
  if (first.breaks === "retyped") return ofField({ keep: outer });
  return `${ofField({ beyondUpstream: true })}, or if Terraform lacks it too, ${literalOf({ keep: form })}`;
}

/** A released field as config would describe it. Undefined for one that only an old version had. */
export function formOf(views: Record<string, View>, field: string): ExtraField | undefined {
  const view = Object.entries(views).find(([version]) => version.startsWith("m/"))?.[1] ?? {};
  const [inSpec, inStatus] = [view[SECTIONS.for + field], view[SECTIONS.at + field]];
  const [type = "", ...traits] = inSpec ?? inStatus ?? [];
  if (type === "") return undefined;
  const required = traits.includes("required-to-write") && { required: true as const };
  if (field.endsWith("SecretRef")) return { type: "string", sensitive: true, ...required };

  const [, list, item = type] = /^(list|set)<(.*)>$/.exec(type) ?? [];
  const path = (inSpec ? SECTIONS.for : SECTIONS.at) + field;
  const single = !list && Object.values(views).some((each) => each[path]?.[0] === "list<object>");
  const members = fieldsIn(view, field).map((each) => [
    nameInConfig(each.slice(field.length + 1)),
    formOf(views, each),
  ]);
  return {
    type: item === "object" ? "block" : item.startsWith("map<") ? "map" : (item as ExtraField["type"]),
    ...(list && { many: list === "set" || traits.includes("unordered") ? "set" : "list" }),
    ...(single && { single }),
    ...required,
    ...(traits.includes("computed") && { computed: true }),
    ...(!inSpec && { statusOnly: true }),
    ...(!inStatus && { specOnly: true }),
    ...(item === "object" && { fields: Object.fromEntries(members) as ExtraField["fields"] }),
  };
}

/** The fields of a block, or of the top level, in any section. References are no fields of their own. */
export function fieldsIn(view: View, block?: string): string[] {
  const prefixes = Object.values(SECTIONS).map((section) => (block === undefined ? section : `${section}${block}.`));
  const fields = Object.keys(view)
    .filter((path) => prefixes.some((prefix) => path.startsWith(prefix) && !path.includes(".", prefix.length)))
    .map((path) => splitPath(path).field);
  return [...new Set(fields)].filter((field) => !REFERENCE.test(field));
}
