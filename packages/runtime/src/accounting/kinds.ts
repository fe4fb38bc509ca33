import type { Resource } from "@hawser/kube";

/** A kind of config, and how to tell the usages that belong to it. */
export interface ConfigKind {
  config: Resource;
  usage: Resource;
}

/** Keeps a usage, and so its config, for as long as its owner needs that config. */
export const USAGE_FINALIZER = "finalizer.providerconfigusage.crossplane.io";

export const CONFIG_NAME_LABEL = "crossplane.io/provider-config";
export const CONFIG_KIND_LABEL = "crossplane.io/provider-config-kind";

function resource(group: string, kind: string, namespaced: boolean): Resource {
  return { group, version: "v1beta1", kind, plural: `${kind.toLowerCase()}s`, namespaced };
}

const clusterUsage = resource("aws.upbound.io", "ProviderConfigUsage", false);
const namespacedUsage = resource("aws.m.upbound.io", "ProviderConfigUsage", true);

export const CONFIG_KINDS: ConfigKind[] = [
  { config: resource("aws.upbound.io", "ProviderConfig", false), usage: clusterUsage },
  { config: resource("aws.m.upbound.io", "ProviderConfig", true), usage: namespacedUsage },
  { config: resource("aws.m.upbound.io", "ClusterProviderConfig", false), usage: namespacedUsage },
];

/** Selects the usages of one config, or of all of its kind. Two kinds of config share the namespaced usages. */
export function usageSelector({ config, usage }: ConfigKind, name?: string): string {
  const byName = name === undefined ? CONFIG_NAME_LABEL : `${CONFIG_NAME_LABEL}=${name}`;
  return usage.namespaced ? `${byName},${CONFIG_KIND_LABEL}=${config.kind}` : byName;
}
