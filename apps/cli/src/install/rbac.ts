import { type Family, groupsOf } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { loadFamily } from "../catalogue.ts";
import type { PlannedProvider } from "./plan.ts";

const RBAC = "rbac.authorization.k8s.io";
const READ = ["get", "list", "watch"];

interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
}

/**
 * Crossplane grants access across a provider family only among packages of one registry and organisation. This grants
 * what is then missing, in both directions. Each family has its own objects, so they can be installed one at a time.
 */
export async function rbacBesideUpstream(
  { family, serviceAccount }: PlannedProvider,
  namespace: string,
): Promise<AnyObject[]> {
  const configGroups = groupsOf("config");
  const needs = [
    { apiGroups: configGroups, resources: ["providerconfigs", "clusterproviderconfigs"], verbs: READ },
    { apiGroups: configGroups, resources: ["providerconfigusages"], verbs: [...READ, "create", "update", "patch"] },
    ...(await referenceRules(family)),
  ];
  const ownKinds = [{ apiGroups: groupsOf(family), resources: ["*"], verbs: READ }];
  // Upstream's service accounts are named after their revisions, so only their group can be named ahead of time.
  const siblings = { apiGroup: RBAC, kind: "Group", name: `system:serviceaccounts:${namespace}` };
  return [
    ...grant(`hawser:${family}:provider`, needs, { kind: "ServiceAccount", name: serviceAccount, namespace }),
    ...grant(`hawser:${family}:siblings`, ownKinds, siblings),
  ];
}

/** Reading the kinds of other providers that the family's kinds refer to, such as ec2's Subnet. */
async function referenceRules(family: Family): Promise<Rule[]> {
  const { kinds } = await loadFamily(family);
  const targets = kinds.flatMap(({ table }) => table.references.map(({ target }) => target));
  const others = new Set(targets.map((target) => target.family).filter((other) => other !== family));
  return [...others].sort().map((other) => {
    const resources = targets.filter((target) => target.family === other).map(({ kind }) => pluralOf(kind));
    return { apiGroups: groupsOf(other), resources: [...new Set(resources)].sort(), verbs: READ };
  });
}

export function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (/[^aeiou]y$/.test(singular)) return `${singular.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(singular) ? `${singular}es` : `${singular}s`;
}

function grant(name: string, rules: Rule[], subject: object): AnyObject[] {
  const apiVersion = `${RBAC}/v1`;
  const roleRef = { apiGroup: RBAC, kind: "ClusterRole", name };
  return [
    { apiVersion, kind: "ClusterRole", metadata: { name }, rules },
    { apiVersion, kind: "ClusterRoleBinding", metadata: { name }, roleRef, subjects: [subject] },
  ];
}
