/** What surrounds `forProvider`: metadata, policies and the ProviderConfig. */
import type { AnyObject } from "@hawser/kube";
import { ANNOTATIONS, asFields, asList, pickBy, type Fields } from "@hawser/runtime";
import type { Draft } from "./draft.ts";

/** What controllers and kubectl note on an object, which is untrue of the new one. */
const bookkeeping =
  /^(crossplane\.io\/external-(name|create-.*)|hawser\.dev\/record|kubectl\.kubernetes\.io\/last-applied-configuration|(terrajet|upjet)\.crossplane\.io\/provider-meta)$/;

export function metadataOf(draft: Draft, externalName: string | undefined): AnyObject["metadata"] {
  const { name, labels } = draft.manifest.object.metadata;
  const given = asFields(draft.manifest.object.metadata.annotations) as Record<string, string>;
  const annotations = {
    ...pickBy(given, (_value, key) => !bookkeeping.test(key)),
    ...(externalName !== undefined && { [ANNOTATIONS.externalName]: externalName }),
  };
  const { namespace } = draft.options;
  return {
    name,
    ...(namespace !== undefined && { namespace }),
    ...(labels && { labels }),
    ...(Object.keys(annotations).length > 0 && { annotations }),
  };
}

export function remarkOnMetadata(draft: Draft): void {
  const { metadata } = draft.manifest.object;
  if (asList(metadata.ownerReferences).length > 0) {
    draft.lose(["metadata", "ownerReferences"], "the owner would make the old object again; change its Composition");
  }
  for (const [index, finalizer] of asList(metadata.finalizers).entries()) {
    if (finalizer === "finalizer.managedresource.crossplane.io") continue;
    draft.lose(["metadata", "finalizers", index], "it belongs to a controller of the old object");
  }
  if (metadata.deletionTimestamp) draft.hold(["metadata", "deletionTimestamp"], "the old object is being deleted");
  if (metadata.annotations?.[ANNOTATIONS.paused] === "true") {
    draft.note(["metadata", "annotations", ANNOTATIONS.paused], "the new object is paused too");
  }
}

/** What `deletionPolicy: Orphan` means as management policies. */
export const ALL_BUT_DELETE: readonly string[] = ["Observe", "Create", "Update", "LateInitialize"];

export const hasDefaultPolicies = (spec: Fields): boolean => asList(spec.managementPolicies ?? ["*"]).includes("*");

/** Rewrites the draft's policies and config for the target's scope. */
export function adaptSpec(draft: Draft): void {
  const { spec, forProvider, options } = draft;
  // provider-jet-aws still read this older name.
  spec.providerConfigRef = spec.providerRef ?? spec.providerConfigRef;
  delete spec.providerRef;
  // Hawser leaves these tags on the resource, but would rewrite them if the spec had them.
  const isOwnersTag = (key: unknown): boolean => /^crossplane-(kind|name|providerconfig)$/.test(String(key));
  const { tags } = forProvider;
  if (tags && typeof tags === "object") {
    const kept = Array.isArray(tags)
      ? tags.filter((tag) => !isOwnersTag(asFields(tag).key))
      : pickBy(asFields(tags), (_value, key) => !isOwnersTag(key));
    forProvider.tags = Object.keys(kept).length > 0 ? kept : undefined;
  }
  if (options.namespace === undefined) return;

  if (spec.providerConfigRef)
    spec.providerConfigRef = { kind: "ClusterProviderConfig", ...asFields(spec.providerConfigRef) };
  // deletionPolicy counts only beside the default policies.
  if (spec.deletionPolicy !== "Orphan" && (spec.deletionPolicy ?? "Delete") !== "Delete") {
    draft.hold(["spec", "deletionPolicy"], "its deletionPolicy is neither Orphan nor Delete");
  }
  if (spec.deletionPolicy === "Orphan" && hasDefaultPolicies(spec)) spec.managementPolicies = [...ALL_BUT_DELETE];
  delete spec.deletionPolicy;
}

export function withPolicies(draft: Draft, spec: Fields): Fields {
  const paused = Array.isArray(spec.managementPolicies) && spec.managementPolicies.length === 0;
  return (draft.isHeld || draft.options.observeOnly) && !paused ? { ...spec, managementPolicies: ["Observe"] } : spec;
}
