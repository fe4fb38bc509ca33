import { FAMILIES, groupsOf } from "@hawser/catalog";
import type { AnyObject } from "./apply.ts";

const rbacGroup = "rbac.authorization.k8s.io";
const read = ["get", "list", "watch"];

/**
 * What Crossplane grants a provider, and no more. It may write every kind of its provider family, with their status
 * and finalizers, but delete none. Only Crossplane 2 lets it read CRDs.
 */
export function providerRbac(user: string, { crdAccess }: { crdAccess: boolean }): AnyObject[] {
  const metadata = { name: `crossplane:provider:${user}:system` };
  const rules = [
    { apiGroups: FAMILIES.flatMap(groupsOf), resources: ["*"], verbs: [...read, "create", "update", "patch"] },
    { apiGroups: [""], resources: ["secrets", "configmaps", "events"], verbs: ["*"] },
    { apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["*"] },
    ...(crdAccess
      ? [{ apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: read }]
      : []),
  ];
  return [
    { apiVersion: `${rbacGroup}/v1`, kind: "ClusterRole", metadata, rules },
    {
      apiVersion: `${rbacGroup}/v1`,
      kind: "ClusterRoleBinding",
      metadata,
      roleRef: { apiGroup: rbacGroup, kind: "ClusterRole", name: metadata.name },
      subjects: [{ apiGroup: rbacGroup, kind: "User", name: user }],
    },
  ];
}
