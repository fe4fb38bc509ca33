import { setImmediate as nextTurn } from "node:timers/promises";
import { ProviderBuilds, splitApiVersion } from "@hawser/sandbox";
import { findKind } from "../catalogue.ts";
import { problemAt, type Manifest, type Problem } from "../manifests/manifest.ts";
import type { Mismatch } from "../manifests/schema-check.ts";
import { checkManifests, type CheckedManifest } from "../manifests/validate.ts";
import { checkMetadata } from "./metadata.ts";
import { checkAsProvider } from "./provider.ts";
import { brokenRules } from "./rules.ts";

export interface Finding extends Problem {
  severity: "error" | "warning";
}

export const withSeverity = (severity: Finding["severity"], problems: readonly Problem[]): Finding[] =>
  problems.map((problem) => ({ severity, ...problem }));

/** All that the schemas, their rules and the providers say of the objects without a server. */
export async function findingsIn(
  manifests: readonly Manifest[],
  onProgress?: (message: string) => void,
  builds = new ProviderBuilds(),
): Promise<Finding[]> {
  const { checked, problems, foreign } = checkManifests(manifests, builds);
  const unchecked = foreign.map(({ message, ...place }) => ({
    ...place,
    message: message.replace(/unknown apiVersion ([^;]*);.*/s, "not checked, since Hawser does not serve $1"),
  }));
  const findings = [...withSeverity("error", problems), ...withSeverity("warning", unchecked)];
  for (const [index, manifest] of checked.entries()) {
    if (index % 200 === 199) {
      onProgress?.(`Checking object ${index + 1} of ${checked.length}`);
      await nextTurn();
    }
    findings.push(...(await beyondSchema(manifest, checkManifests([manifest], builds).problems)));
  }
  return findings;
}

/** `known` is what the schema check has said, which is not said again in other words. */
async function beyondSchema(manifest: CheckedManifest, known: readonly Problem[]): Promise<Finding[]> {
  const { object, crd } = manifest;
  const version = crd?.spec.versions.find(({ name }) => name === splitApiVersion(object.apiVersion).version);
  if (!version) return [];

  const isEcho = ({ path }: Mismatch): boolean =>
    known.some(({ field, message }) => field === path.join(".") || message.includes(`"${path.at(-1) ?? ""}"?`));
  const rules = [...brokenRules(object, version.schema.openAPIV3Schema)];
  const catalogued = await findKind(object);
  const faulty = [...known.map(({ field = "" }) => field), ...rules.map(({ path }) => path.join("."))];
  const { errors = [], warnings = [] } = catalogued ? checkAsProvider(object, catalogued, faulty) : {};
  if (version.deprecationWarning) warnings.push({ path: ["apiVersion"], message: version.deprecationWarning });

  const placed = (mismatches: Mismatch[]): Problem[] =>
    mismatches.filter((each) => !isEcho(each)).map(({ path, message }) => problemAt(manifest, path, message));
  return [
    ...withSeverity("error", placed([...checkMetadata(object), ...rules, ...errors])),
    ...withSeverity("warning", placed(warnings)),
  ];
}
