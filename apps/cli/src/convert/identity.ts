/** Which resource a converted object is to hold. */
import { parentsOf, type BoundKind } from "@hawser/binding";
import { ANNOTATIONS, asText, messageOf, OWED, readRecord, type Fields, type ResourceRecord } from "@hawser/runtime";
import type { Draft } from "./draft.ts";
import { RECIPES } from "./sources/recipes.ts";

const annotationAt = (name: string): string[] => ["metadata", "annotations", name];

/** The external name under which the new object adopts the resource. Holds the object if there is none. */
export function externalNameFor(draft: Draft, kind: BoundKind, forProvider: Fields): string | undefined {
  const record = recordOf(draft);
  const { strategy } = kind.config.externalName;
  // The name is only the family of a resource that has revisions, and the id is the one that the object held.
  const revision = strategy === "parameter" ? (record?.id ?? asText(draft.atProvider.arn)) : undefined;
  const given = revision ?? record?.name ?? draft.externalName;
  if (given !== undefined) return given;
  if (strategy === "name" && draft.givenName !== undefined) return draft.givenName;
  if (draft.options.new || draft.isHeld) return undefined;

  const implied = impliedName(kind, forProvider);
  // A setting is always there, so making it again is harmless.
  if (implied === undefined && strategy !== "setting") draft.holdUnnamed();
  return implied;
}

function impliedName({ config, table }: BoundKind, forProvider: Fields): string | undefined {
  const { template, parameter, uniqueBy } = config.externalName;
  if (template) {
    const parts = parentsOf(config).map((name) => [name, forProvider[name] ?? config.fields?.[name]?.default] as const);
    const place = Object.fromEntries(parts) as Record<string, string>;
    const name = parts.every(([, value]) => typeof value === "string") ? template.render(place) : undefined;
    return name !== undefined && template.parse(name) ? name : undefined;
  }
  const key = parameter ?? (RECIPES.get(table.family)?.readByKey?.includes(table.kind) ? uniqueBy : undefined);
  return key === undefined ? undefined : asText(forProvider[key]);
}

/** A record is bound to its object, so the new object starts without one. Whatever it still owes would be forgotten. */
function recordOf(draft: Draft): ResourceRecord | undefined {
  const path = annotationAt(ANNOTATIONS.record);
  try {
    const { own } = readRecord(draft.manifest.object);
    const { attempt, creating, twinSearch, deleting, leftovers = [], applied = {} } = own ?? {};
    if (
      (attempt ?? creating ?? twinSearch ?? deleting) ||
      leftovers.length > 0 ||
      Object.values(applied).includes(OWED)
    ) {
      draft.hold(path, "its provider has work on it to finish. Export it again once it has settled");
    }
    return own;
  } catch (error) {
    draft.hold(path, messageOf(error));
    return undefined;
  }
}
