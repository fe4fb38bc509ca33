import { asFields } from "../../json.ts";
import type { Pass } from "../reconcile/pass.ts";
import { configRefOf } from "./provider-config.ts";

/** The tags by which Crossplane says which object made a resource. They name no namespace or cluster. */
export function objectTags(pass: Pass): Record<string, string> {
  const { kind, group } = pass.env.resource;
  return { "crossplane-kind": `${kind}.${group}`.toLowerCase(), "crossplane-name": pass.draft.object.metadata.name };
}

export const hasDefaultTags = (pass: Pass): boolean =>
  "crossplane-kind" in asFields(pass.draft.object.spec.forProvider.tags);

export function addDefaultTags(pass: Pass): void {
  if (!pass.env.kind.taggable || pass.env.options.skipDefaultTags) return;
  const { forProvider } = pass.draft.object.spec;
  forProvider.tags = {
    ...asFields(forProvider.tags),
    ...objectTags(pass),
    "crossplane-providerconfig": configRefOf(pass).name,
  };
}
