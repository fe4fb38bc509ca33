/** What a managed resource reads besides itself, by the rules that its provider follows. */
import type { Table } from "@hawser/binding";
import { groupsOf } from "@hawser/catalog";
import { asFields, asText, familyGroup, valueAt } from "@hawser/runtime";
import type { Fields, ObjectType } from "@hawser/runtime";
import type { FieldPath } from "../../manifests/manifest.ts";
import { type ReferenceUse, referenceUses } from "../../manifests/reference-uses.ts";
import { blocksHolding } from "../../manifests/spec-blocks.ts";
import { typeOf } from "../stand-ins/targets.ts";
import { givenNameOf, namespaceOf, type Entry } from "./entry.ts";

export type Wanted =
  | { by: "name"; name: string; key?: string }
  | { by: "selector"; labels: Record<string, string>; sameController: boolean }
  /** A resource in AWS, whether or not an object stands for it. */
  | { by: "externalName"; name: string };

export interface Need {
  of: Entry;
  path: FieldPath;
  type: ObjectType;
  namespace: string | undefined;
  wants: Wanted;
  /** The provider does without it, or makes it. */
  optional?: boolean;
  /** Of a Secret: the provider fills the key. */
  generated?: boolean;
  /** Removes a value that the reference gave in another cluster. */
  unresolve?: () => void;
}

const SECRET: ObjectType = { group: "", kind: "Secret" };

export function mayCreate({ object }: Entry): boolean {
  const policies = valueAt(object, ["spec", "managementPolicies"]);
  return !Array.isArray(policies) || policies.includes("*") || policies.includes("Create");
}

export function needsOf(entry: Entry, table: Table): Need[] {
  return [
    ...configNeeds(entry),
    ...secretNeeds(entry, table),
    ...referenceUses(entry.object, table.references).flatMap((use) => referenceNeeds(entry, use)),
    ...(mayCreate(entry) ? [] : [resourceNeed(entry)]),
  ];
}

function configNeeds(of: Entry): Need[] {
  const path = ["spec", "providerConfigRef"];
  const ref = asFields(valueAt(of.object, path));
  const home = namespaceOf(of);
  const name = asText(ref.name) ?? "default";
  const kind = home === undefined ? "ProviderConfig" : (asText(ref.kind) ?? "ClusterProviderConfig");
  // The provider reports any other kind.
  if (kind !== "ProviderConfig" && kind !== "ClusterProviderConfig") return [];
  const namespace = kind === "ProviderConfig" ? home : undefined;
  const type = { group: groupsOf("config")[home === undefined ? 0 : 1], kind };
  // Every sandbox has the default config of each scope.
  return [{ of, path, type, namespace, wants: { by: "name", name }, optional: name === "default" && !namespace }];
}

function secretNeeds(of: Entry, { secrets }: Table): Need[] {
  return secrets.flatMap(({ path, generatedBy }) =>
    blocksHolding(of.object, path).flatMap(({ block, path: at }): Need[] => {
      const field = `${path.at(-1) ?? ""}SecretRef`;
      const ref = asFields(block[field]);
      const [name, key, namespace] = [asText(ref.name), asText(ref.key), namespaceOf(of) ?? asText(ref.namespace)];
      if (name === undefined || namespace === undefined) return [];
      const generated = generatedBy !== undefined && valueAt(of.object, ["spec", "forProvider", generatedBy]) === true;
      const wants = { by: "name" as const, name, key };
      return [{ of, path: [...at, field], type: SECRET, namespace, wants, optional: generated, generated }];
    }),
  );
}

/** A value wins over a ref, and a ref over a selector, unless the policy says to resolve always. */
function referenceNeeds(of: Entry, use: ReferenceUse): Need[] {
  const { reference, block, path: at, refs, selector, values, always } = use;
  const field = reference.path.at(-1) ?? "";
  const home = namespaceOf(of);
  const type = { group: familyGroup(reference.target.family, home !== undefined), kind: reference.target.kind };
  const policyOf = (source: Fields): Fields => asFields(source.policy);
  const held = always ? [] : values;

  const need = (source: Fields, path: FieldPath, wants: Wanted): Need => ({
    of,
    path: [...at, ...path],
    type,
    namespace: home && (asText(source.namespace) ?? home),
    wants,
    optional: held.length > 0 || policyOf(source).resolution === "Optional",
    ...(held.length > 0 && !reference.many && { unresolve: () => (block[field] = undefined) }),
  });
  const named = refs.map((ref, index) =>
    need(ref, reference.many ? [reference.ref, index] : [reference.ref], { by: "name", name: asText(ref.name) ?? "" }),
  );
  if (held.length > 0) {
    const byValue = reference.from ? [] : held.map((name) => need({}, [field], { by: "externalName", name }));
    return [...named, ...byValue.map((each) => ({ ...each, optional: false, unresolve: undefined }))];
  }
  if (!selector || (refs.length > 0 && !always)) return named;
  const labels = asFields(selector.matchLabels) as Record<string, string>;
  const sameController = selector.matchControllerRef === true;
  return [need(selector, [reference.selector], { by: "selector", labels, sameController })];
}

/** An object that may not create needs its own resource to be there. */
function resourceNeed(of: Entry): Need {
  const wants = { by: "externalName" as const, name: givenNameOf(of) };
  return { of, path: ["spec", "managementPolicies"], type: typeOf(of.object), namespace: namespaceOf(of), wants };
}

export const isOwnResource = ({ path }: Need): boolean => path.at(-1) === "managementPolicies";
