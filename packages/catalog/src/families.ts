import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./builds.ts";

/** One provider. `config` owns the ProviderConfig kinds; each of the others, an AWS service. */
export type Family = string;

/** Each `provider-<family>` in the folder that has its source or its bundle: the services by name, then `config`. */
export function familiesIn(apps: string): Family[] {
  const isProvider = (folder: string): boolean =>
    ["package.json", "dist/provider.mjs"].some((file) => existsSync(join(apps, folder, file)));
  const names = readdirSync(apps)
    .filter(isProvider)
    .flatMap((folder) => /^provider-(.+)$/.exec(folder)?.[1] ?? []);
  return [...names.filter((name) => name !== "config").sort(), "config"];
}

export const FAMILIES: readonly Family[] = familiesIn(join(projectRoot(), "apps"));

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
