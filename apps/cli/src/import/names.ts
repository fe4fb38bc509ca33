/** Object names: valid in Kubernetes, unique within a kind, and the same on every run. */
import { createHash } from "node:crypto";
import { type Discovered, parentsOf } from "@hawser/binding";
import { asText } from "@hawser/runtime";

/** Short enough to be a label's value too. */
const MAX_LENGTH = 63;

function slugOf(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

/** What a person would call the resource among its siblings. */
export function labelOf({ bound: { config }, rule, found, parent }: Discovered): string {
  const { template, uniqueBy } = config.externalName;
  if (template) {
    const own = parentsOf(config).slice(parent ? 1 : 0);
    return own.flatMap((field) => found.place[field]?.split("/").at(-1) ?? []).join(" ");
  }
  const named = rule.label?.(found.resource) ?? found.atProvider[uniqueBy ?? "name"];
  return asText(named) ?? found.externalName;
}

function plainName(resource: Discovered): string {
  const { parent, bound } = resource;
  const words = [parent && plainName(parent), slugOf(labelOf(resource))].filter(Boolean);
  return words.join("-") || bound.table.kind.toLowerCase();
}

export function objectNames(resources: readonly Discovered[], prefix = ""): Map<Discovered, string> {
  const plain = resources.map((resource) => ({ resource, name: prefix + plainName(resource) }));
  const uses = new Map<string, number>();
  const keyOf = ({ resource, name }: (typeof plain)[number]): string => `${resource.bound.table.kind} ${name}`;
  for (const each of plain) uses.set(keyOf(each), (uses.get(keyOf(each)) ?? 0) + 1);
  return new Map(
    plain.map((each) => {
      const fits = each.name.length <= MAX_LENGTH && uses.get(keyOf(each)) === 1;
      return [each.resource, fits ? each.name : withDigest(each.name, each.resource)];
    }),
  );
}

function withDigest(name: string, { found: { place, externalName } }: Discovered): string {
  const digest = createHash("sha256")
    .update(JSON.stringify([place, externalName]))
    .digest("hex")
    .slice(0, 8);
  return `${slugOf(name.slice(0, MAX_LENGTH - digest.length - 1))}-${digest}`;
}
