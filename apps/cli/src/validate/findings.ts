import { basename, dirname, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { ProviderBuilds } from "@hawser/catalog";
import { reviewCompositions } from "../compositions/review.ts";
import { problemAt, type Manifest, type Problem } from "../manifests/manifest.ts";
import { checkObject, duplicates, isEncrypted, type CheckedManifest } from "../manifests/validate.ts";
import type { Severity } from "./fault.ts";
import { Links } from "./links.ts";
import { faultsOf } from "./object.ts";
import { notChecked } from "./other-apis.ts";

export interface Finding extends Problem {
  severity: Severity;
}

export const withSeverity = (severity: Severity, problems: readonly Problem[]): Finding[] =>
  problems.map((problem) => ({ severity, ...problem }));

export interface ReviewOptions {
  /** Objects that Hawser does not serve are only counted. */
  ignoreOtherApis?: boolean;
  /** Whatever an object names must be among the manifests. */
  selfContained?: boolean;
  onProgress?: (message: string) => void;
  builds?: ProviderBuilds;
}

export interface Review {
  findings: Finding[];
  /** How many objects are of other APIs, or encrypted. */
  unchecked: number;
}

/** All that can be said of the objects without a cluster or AWS. */
export async function review(manifests: readonly Manifest[], options: ReviewOptions = {}): Promise<Review> {
  const { ignoreOtherApis = false, selfContained = false, onProgress, builds = new ProviderBuilds() } = options;
  const objects = manifests.map(({ object }) => object);
  const links = await Links.among(objects, selfContained);
  const compositions = await reviewCompositions(manifests, builds);
  const found: Finding[][] = [compositions.findings];
  const ours: CheckedManifest[] = [];
  const [foreign, convertible, encrypted]: [Manifest[], Manifest[], Manifest[]] = [[], [], []];
  for (const [index, manifest] of manifests.entries()) {
    if (index % 200 === 199) {
      onProgress?.(`Checking object ${index + 1} of ${manifests.length}`);
      await nextTurn();
    }
    if (compositions.reviewed.has(manifest)) continue;
    const result = checkObject(manifest.object, builds);
    if (isEncrypted(manifest.object)) encrypted.push(manifest);
    else if ("mismatches" in result) {
      const checked = { ...manifest, crd: result.crd };
      const faults = await faultsOf(checked, result.mismatches, links);
      found.push(faults.map(({ severity, path, message }) => ({ severity, ...problemAt(manifest, path, message) })));
      if (checked.crd) ours.push(checked);
    } else if (result.foreign) (result.convertible ? convertible : foreign).push(manifest);
    else found.push(withSeverity("error", [problemAt(manifest, result.path, result.message)]));
  }
  const others = [
    ...notChecked(foreign),
    ...notChecked(convertible, "; `hawser convert` rewrites such objects"),
    ...compositions.hints,
  ];
  return {
    findings: [...found.flat(), ...definedTwice(ours), ...withSeverity("warning", ignoreOtherApis ? [] : others)],
    unchecked: foreign.length + convertible.length + encrypted.length,
  };
}

export async function findingsIn(
  manifests: readonly Manifest[],
  onProgress?: (message: string) => void,
  builds = new ProviderBuilds(),
): Promise<Finding[]> {
  return (await review(manifests, { onProgress, builds })).findings;
}

/** A folder's files are applied together, but examples one at a time. */
const appliedWith = ({ file }: Manifest): string =>
  /^(examples?|samples?)$/.test(basename(dirname(resolve(file)))) ? file : dirname(file);

/** Two folders may be for two clusters, so a namesake in another folder is only a warning. */
function definedTwice(manifests: readonly CheckedManifest[]): Finding[] {
  const inOneFolder = new Map(
    Array.from(duplicates(manifests, appliedWith), ({ manifest, problem }) => [manifest, problem]),
  );
  return Array.from(duplicates(manifests), ({ manifest, problem }): Finding => {
    const near = inOneFolder.get(manifest);
    return near ? { severity: "error", ...near } : { severity: "warning", ...problem };
  });
}
