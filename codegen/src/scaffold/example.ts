import type { FamilySettings } from "@hawser/binding";
import type { UpstreamField, UpstreamKind } from "../facts.ts";

const PLACEHOLDERS = { string: "example", number: "1", boolean: "false", map: "{}", block: "{}" };

function lineOf([name, { type, many, sensitive }]: [string, UpstreamField]): string {
  if (sensitive) return `${name}SecretRef: {namespace: default, name: example, key: ${name}}`;
  return `${name}: ${many ? `[${PLACEHOLDERS[type]}]` : PLACEHOLDERS[type]}`;
}

/** A manifest in the newest version, with a placeholder for each field that upstream requires. */
export function exampleOf(family: FamilySettings, kind: string, upstream: UpstreamKind | undefined): string {
  const required = Object.entries(upstream?.fields ?? {}).filter(
    ([path, field]) => field.required && path !== "region" && !path.includes("."),
  );
  const lines = [...(family.regionless ? [] : ["region: us-east-1"]), ...required.map(lineOf)];
  return `apiVersion: ${family.name}.aws.upbound.io/${upstream?.versions.at(-1) ?? "v1beta1"}
kind: ${kind}
metadata: {name: example}
spec:
  forProvider:${lines.map((line) => `\n    ${line}`).join("") || " {}"}
`;
}
