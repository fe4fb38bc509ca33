import { type Tenant } from "@hawser/testkit";

export const USAGE_FINALIZER = "finalizer.providerconfigusage.crossplane.io";

/** The object's ProviderConfigUsage, as far as is needed to find it. */
export const usageOf = ({ namespaced }: Tenant, { metadata: { uid, namespace } }) => ({
  apiVersion: namespaced ? "aws.m.upbound.io/v1beta1" : "aws.upbound.io/v1beta1",
  kind: "ProviderConfigUsage",
  metadata: { name: uid, namespace },
});
