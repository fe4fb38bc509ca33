/** Where a managed resource's spec names another object. */
import type { Table } from "@hawser/binding";
import { groupsOf } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { asFields, asText, familyGroup } from "@hawser/runtime";
import type { FieldPath } from "../manifests/manifest.ts";
import { referenceUses, resolvesAlways } from "../manifests/reference-uses.ts";
import { blocksHolding } from "../manifests/spec-blocks.ts";
import { type Address, namespaceOf, secretAt } from "./neighbours.ts";

export interface Pointer {
  path: FieldPath;
  to: Address;
}

export interface SecretPointer extends Pointer {
  /** The dotted path of the sensitive field. */
  field: string;
  key: string;
  /** The provider fills the key if it is empty. */
  generated: boolean;
}

export function configPointer(object: AnyObject, namespaced: boolean): Pointer {
  const ref = asFields(asFields(object.spec).providerConfigRef);
  const kind = namespaced ? (asText(ref.kind) ?? "ClusterProviderConfig") : "ProviderConfig";
  const namespace = namespaced && kind === "ProviderConfig" ? namespaceOf(object) : "";
  const group = groupsOf("config")[namespaced ? 1 : 0];
  return { path: ["spec", "providerConfigRef"], to: { group, kind, namespace, name: asText(ref.name) ?? "default" } };
}

/** Leaves out a reference that may stay unresolved, or that the provider would not follow since the value is there. */
export function* referencePointers(object: AnyObject, { references }: Table, namespaced: boolean): Generator<Pointer> {
  for (const { reference, path, refs, values } of referenceUses(object, references)) {
    const { ref, many, target } = reference;
    const group = familyGroup(target.family, namespaced);
    for (const [index, item] of refs.entries()) {
      const name = asText(item.name);
      const isFollowed = resolvesAlways(item) || values.length === 0;
      if (name === undefined || asFields(item.policy).resolution === "Optional" || !isFollowed) continue;
      const namespace = namespaced ? (asText(item.namespace) ?? namespaceOf(object)) : "";
      yield { path: [...path, ref, ...(many ? [index] : [])], to: { group, kind: target.kind, namespace, name } };
    }
  }
}

export function* secretPointers(object: AnyObject, { secrets }: Table, namespaced: boolean): Generator<SecretPointer> {
  const forProvider = asFields(asFields(object.spec).forProvider);
  for (const { path: field, generatedBy } of secrets) {
    const ref = `${field.at(-1) ?? ""}SecretRef`;
    const generated = generatedBy !== undefined && forProvider[generatedBy] === true;
    for (const { block, path } of blocksHolding(object, field)) {
      const [name, namespace = "", key] = ["name", "namespace", "key"].map((part) =>
        asText(asFields(block[ref])[part]),
      );
      if (name === undefined || key === undefined) continue;
      const to = secretAt(namespaced ? namespaceOf(object) : namespace, name);
      yield { path: [...path, ref], to, field: field.join("."), key, generated };
    }
  }
}
