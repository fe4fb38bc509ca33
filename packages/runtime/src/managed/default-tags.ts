import { asFields } from "../json.ts";
import type { Pass } from "./pass.ts";
import { configRefOf } from "./provider-config.ts";

/** The tags by which Crossplane says which object made a resource. They name no namespace or cluster. */
export function objectTags(pass: Pass): Record<string, string> {
  const { kind, group } = pass.env.resource;
  return { "crossplane-kind": `${kind}.${group}`.toLowerCase(), "crossplane-name": pass.object.metadata.name };
}

export const hasDefaultTags = (pass: Pass): boolean => "crossplane-kind" in asFields(pass.object.spec.forProvider.tags);

export function addDefaultTags(pass: Pass): void {
  if (!pass.env.kind.taggable || pass.env.host.options.skipDefaultTags) return;
  const { forProvider } = pass.object.spec;
  forProvider.tags = {
    ...asFields(forProvider.tags),
    ...objectTags(pass),
    "crossplane-providerconfig": configRefOf(pass).name,
  };
}
