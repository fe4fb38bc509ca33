/** Rewrites one managed resource by its recipe. */
import type { BoundKind } from "@hawser/binding";
import type { ProviderBuilds, Schema } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { asFields, blocksAt, familyGroup, pickBy, type Fields } from "@hawser/runtime";
import { familyNames, loadFamily } from "../catalogue.ts";
import { schemaWithStatus } from "../compositions/schema-path.ts";
import { lookUpKind } from "../manifests/kinds.ts";
import type { ConvertOptions, Draft } from "./draft.ts";
import { adaptSpec, metadataOf, remarkOnMetadata, withPolicies } from "./envelope.ts";
import { FieldCarrier } from "./fields.ts";
import { externalNameFor } from "./identity.ts";
import { RECIPES } from "./sources/recipes.ts";
import type { Recipe } from "@hawser/binding";

export async function rewrite(draft: Draft, recipe: Recipe, builds: ProviderBuilds): Promise<AnyObject[]> {
  const main = await targetOf(recipe, draft.options, builds);
  remarkOnMetadata(draft);
  const spec = carrySpec(draft, recipe, main);
  if (recipe.neverUpdated && !draft.options.new) {
    draft.note(
      ["spec"],
      "the old provider never updated this kind; `hawser plan` shows any edit that Hawser would now apply",
    );
  }
  const externalName = externalNameFor(draft, main.bound, {
    ...asFields(spec.initProvider),
    ...asFields(spec.forProvider),
  });
  remarkOnReferences(draft, main.bound, spec);
  remarkOnIssued(draft, main.bound);
  const objects = [{ ...main.type, metadata: metadataOf(draft, externalName), spec: withPolicies(draft, spec) }];

  const shared = pickBy(spec, (_value, key) => /^(deletionPolicy|managementPolicies|providerConfigRef)$/.test(key));
  for (const { kind, externalName: name, forProvider } of draft.companions) {
    const target = await targetOf({ ...recipe, kind }, draft.options, builds);
    const own = {
      ...shared,
      ...asFields(new FieldCarrier(draft, recipe).carry({ forProvider }, target.spec, ["spec"])),
    };
    objects.push({
      ...target.type,
      metadata: metadataOf(draft, draft.options.new ? undefined : name),
      spec: withPolicies(draft, own),
    });
  }
  return objects;
}

/** The draft's spec in the target's form. */
export function carrySpec(draft: Draft, recipe: Recipe, target: Target): Fields {
  recipe.prepare?.(draft);
  adaptSpec(draft);
  return asFields(new FieldCarrier(draft, recipe).carry(draft.spec, target.spec, ["spec"]));
}

export interface Target {
  type: { apiVersion: string; kind: string };
  bound: BoundKind;
  /** Of the whole object, with its status. */
  schema: Schema;
  spec: Schema;
}

/** The kind at its stored version. */
export async function targetOf(
  { family, kind }: Recipe,
  { namespace }: ConvertOptions,
  builds: ProviderBuilds,
): Promise<Target> {
  const bound = (await loadFamily(family)).kinds.find(({ table }) => table.kind === kind);
  const namespaced = namespace !== undefined;
  const version = bound?.table.versions[namespaced ? "namespaced" : "cluster"] ?? "";
  const type = { apiVersion: `${familyGroup(family, namespaced)}/${version}`, kind };
  const known = lookUpKind({ ...type, metadata: { name: "" } }, builds);
  if (!bound || !("schema" in known)) throw new Error(`The family ${family} has no kind ${kind}.`);
  const schema = schemaWithStatus(known, type);
  return { type, bound, schema, spec: schema.properties?.spec ?? {} };
}

function remarkOnIssued(draft: Draft, { table }: BoundKind): void {
  const names = (table.issued ?? []).map(({ name }) => name);
  if (names.length === 0 || draft.options.new) return;
  const message =
    `${names.join(", ")}: AWS gave that out only at the create. Copy it from the old object's status and connection ` +
    "secret before you delete them, or use `hawser move`";
  draft.remark("not carried", ["spec"], message);
}

/** A reference names no API group, so it now looks in another one, where convert puts only what it can convert. */
export function remarkOnReferences(draft: Draft, { table }: BoundKind, spec: Fields): void {
  const isOurs = draft.manifest.object.apiVersion.includes(".upbound.io/");
  for (const { path, ref, selector, target } of table.references) {
    if (isOurs ? familyNames.includes(target.family) : RECIPES.has(target.family)) continue;
    const stillLooks = (block: Fields): boolean => {
      const pointers = [block[ref], block[selector]].flat().filter(Boolean);
      const always = pointers.some((pointer) => asFields(asFields(pointer).policy).resolve === "Always");
      return always || (pointers.length > 0 && block[path.at(-1) ?? ""] === undefined);
    };
    const blocks = [spec.forProvider, spec.initProvider].flatMap((section) => blocksAt(section, path.slice(0, -1)));
    if (!blocks.some(({ block }) => stillLooks(block))) continue;
    const group = familyGroup(target.family, draft.options.namespace !== undefined);
    const message = `${path.join(".")} now comes from a ${target.kind} of ${group}; make that object, or give the value`;
    draft.note(["spec", "forProvider"], message);
  }
}
