export const FAMILIES = ["rds", "ecs", "mq", "apigatewayv2", "config"] as const;

/** One provider. `config` owns the ProviderConfig kinds; each of the others, an AWS service. */
export type Family = (typeof FAMILIES)[number];

/** The family's cluster-scoped API group, then its namespaced one. */
export function groupsOf(family: Family): [string, string] {
  const service = family === "config" ? "" : `${family}.`;
  return [`${service}aws.upbound.io`, `${service}aws.m.upbound.io`];
}

export function familyOfGroup(group: string): Family | undefined {
  return FAMILIES.find((family) => groupsOf(family).includes(group));
}

/** The core group is "". */
export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.lastIndexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}
