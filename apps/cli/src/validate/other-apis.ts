/** A repository may hold thousands of other tools' objects, so they share one warning. */
import { splitApiVersion } from "@hawser/catalog";
import { type Manifest, type Problem, problemAt } from "../manifests/manifest.ts";
import { counted } from "../output/print.ts";

const NAMED_GROUPS = 3;

/** One problem for all the objects, at the first of them. */
export function notChecked(manifests: readonly Manifest[], advice = ""): Problem[] {
  const [first] = manifests;
  if (!first) return [];
  const said = (apis: string): string => `not checked, since Hawser does not serve ${apis}${advice}`;
  const problem = problemAt(first, ["apiVersion"], said(first.object.apiVersion));
  if (manifests.length === 1) return [problem];

  const counts = new Map<string, number>();
  for (const { object } of manifests) {
    const group = splitApiVersion(object.apiVersion).group || object.apiVersion;
    counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, NAMED_GROUPS);
  const rest = counts.size > NAMED_GROUPS ? ` or ${counted(counts.size - NAMED_GROUPS, "other API group")}` : "";
  const apis = commonest.map(([group, count]) => `${group} (${count})`).join(", ") + rest;
  return [{ ...problem, message: `${counted(manifests.length, "object")} ${said(apis)}` }];
}
