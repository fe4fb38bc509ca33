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
  return [
    ...grant(`hawser:${family}:provider`, needs, { kind: "ServiceAccount", name: serviceAccount, namespace }),
    ...grant(`hawser:${family}:siblings`, ownKinds, accountsIn(namespace)),
  ];
}

/** Reading the kinds of other providers that the family's kinds refer to, such as ec2's Subnet. */
async function referenceRules(family: Family): Promise<Rule[]> {
  const { kinds } = await loadFamily(family);
  const targets = kinds.flatMap(({ table }) => table.references.map(({ target }) => target));
  const others = new Set(targets.map((target) => target.family).filter((other) => other !== family));
  return [...others].sort().map((other) => {
    const resources = targets.filter((target) => target.family === other).flatMap(({ plural }) => plural ?? []);
    return { apiGroups: groupsOf(other), resources: [...new Set(resources)].sort(), verbs: READ };
  });
}

/** For providers that are installed apart from upstream's, and so get nothing from `rbacBesideUpstream`. */
export async function referenceReader(family: Family, namespace: string): Promise<AnyObject[]> {
  const rules = await referenceRules(family);
  return rules.length > 0 ? grant(`hawser:${family}:reference-reader`, rules, accountsIn(namespace)) : [];
}

/** What `hawser preflight` reads of one family, besides what deploy/preflight-reader.yaml allows. */
export async function preflightReader(family: Family): Promise<AnyObject[]> {
  const rules = [{ apiGroups: groupsOf(family), resources: ["*"] }, ...(await referenceRules(family))];
  const reads = rules.map((rule) => ({ ...rule, verbs: ["get", "list"] }));
  return [role(`hawser:${family}:preflight-reader`, reads)];
}

/** Upstream's service accounts are named after their revisions, so only their group can be named ahead of time. */
const accountsIn = (namespace: string): object => ({
  apiGroup: RBAC,
  kind: "Group",
  name: `system:serviceaccounts:${namespace}`,
});

function role(name: string, rules: Rule[]): AnyObject {
  return { apiVersion: `${RBAC}/v1`, kind: "ClusterRole", metadata: { name }, rules };
}

function grant(name: string, rules: Rule[], subject: object): AnyObject[] {
  const apiVersion = `${RBAC}/v1`;
  const roleRef = { apiGroup: RBAC, kind: "ClusterRole", name };
  return [
    role(name, rules),
    { apiVersion, kind: "ClusterRoleBinding", metadata: { name }, roleRef, subjects: [subject] },
  ];
}
