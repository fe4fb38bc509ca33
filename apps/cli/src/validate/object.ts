/** All that is wrong with one object of a known kind. */
import { splitApiVersion } from "@hawser/catalog";
import { findKind } from "../catalogue.ts";
import type { FieldPath } from "../manifests/manifest.ts";
import { awaitsSubstitution } from "../manifests/placeholders.ts";
import type { Mismatch } from "../manifests/schema-check.ts";
import type { CheckedManifest } from "../manifests/validate.ts";
import { error, type Fault, warning } from "./fault.ts";
import { rulesOf } from "./field-rules.ts";
import type { Links } from "./links.ts";
import { checkMetadata } from "./metadata.ts";
import { checkAsProvider } from "./provider.ts";
import { brokenRules } from "./rules.ts";
import { checkValues, isName } from "./values.ts";

const asErrors = (mismatches: readonly Mismatch[]): Fault[] =>
  mismatches.map(({ path, message }) => error(path, message));

/** `mismatches` is what the schema check has said, which is not said again in other words. */
export async function faultsOf(manifest: CheckedManifest, mismatches: Mismatch[], links: Links): Promise<Fault[]> {
  const { object, crd, generatedName = false } = manifest;
  const isJudged = (mismatch: Mismatch): boolean => !awaitsSubstitution(object, mismatch);
  const faults = asErrors(mismatches.filter(isJudged));
  const version = crd?.spec.versions.find(({ name }) => name === splitApiVersion(object.apiVersion).version);
  if (!version) return faults;

  const wrong = new Set(mismatches.map(({ path }) => path.join(".")));
  const misspelt = new Set(mismatches.flatMap(({ unknown }): FieldPath => (unknown?.meant ? [unknown.meant] : [])));
  const isNews = ({ path }: Mismatch): boolean => !wrong.has(path.join(".")) && !misspelt.has(path.at(-1) ?? "");
  const broken = [...brokenRules(object, version.schema.openAPIV3Schema)];
  const byServer = asErrors([...checkMetadata(object, generatedName), ...broken]);
  if (version.deprecationWarning) byServer.push(warning(["apiVersion"], version.deprecationWarning));
  const catalogued = await findKind(object);
  if (!catalogued) return [...faults, ...byServer.filter(isNews).filter(isJudged)];

  const rules = await rulesOf(catalogued.kind);
  const faulty = [...mismatches, ...broken].map(({ path }) => path);
  const byProvider = checkAsProvider(object, catalogued, rules, faulty);
  const isNameJudged = !generatedName && !byServer.some(({ path }) => isName(path));
  const values = await checkValues(object, {
    supplied: (path) => !isNameJudged && isName(path),
    skipsRegionValidation: links.skipsRegionValidation(object, catalogued),
  });
  return [
    ...faults,
    ...[...byServer, ...byProvider].filter(isNews).filter(isJudged),
    ...values,
    ...links.check(object, catalogued, rules),
  ];
}
