/** A fault stops the sandbox only if it is in an object of ours, or in something that one reads. */
import { isDeepStrictEqual } from "node:util";
import { isProviderConfig } from "@hawser/sandbox";
import type { CrdSource } from "../../manifests/kinds.ts";
import { problemAt, type Problem } from "../../manifests/manifest.ts";
import { checkObject } from "../../manifests/validate.ts";
import { isTarget, typeOf } from "../stand-ins/targets.ts";
import { isManaged, type Entry } from "./entry.ts";
import { identityOf } from "./pool.ts";

export interface Fault {
  entry: Entry;
  problem: Problem;
  /** The earlier object that it contradicts. */
  repeats?: Entry;
}

const ALTERNATIVES = "; if the files are alternatives or overlays, give one, or what `kustomize build` prints";

export const isStandIn = ({ object, standsIn }: Entry): boolean => standsIn ?? isTarget(typeOf(object));

/** Files that each stand alone repeat what they share. Only a repeat that says something else is a fault. */
export function checkEntries(entries: readonly Entry[], source: CrdSource): { unique: Entry[]; faults: Fault[] } {
  const firsts = new Map<string, Entry>();
  const faults: Fault[] = [];
  for (const entry of entries) {
    const first = firsts.get(identityOf(entry));
    if (!first) {
      firsts.set(identityOf(entry), entry);
      for (const problem of problemsOf(entry, source)) faults.push({ entry, problem });
    } else if (entry.object.kind !== "Namespace" && !isDeepStrictEqual(substanceOf(first), substanceOf(entry))) {
      const advice = first.file !== entry.file && isManaged(entry) ? ALTERNATIVES : "";
      const problem = problemAt(entry, [], `already defined at ${first.file}:${first.lineOf([])}${advice}`);
      faults.push({ entry, problem, repeats: first });
    }
  }
  return { unique: [...firsts.values()], faults };
}

/** Of a stand-in only the metadata, which is the same for every kind. The rest is another provider's business. */
function problemsOf(entry: Entry, source: CrdSource): Problem[] {
  const { metadata } = entry.object;
  const result = checkObject(
    isStandIn(entry) ? { apiVersion: "v1", kind: "ConfigMap", metadata } : entry.object,
    source,
  );
  const mismatches = "mismatches" in result ? result.mismatches : [result];
  return mismatches.map(({ path, message }) => problemAt(entry, path, message));
}

function substanceOf({ object: { metadata, ...rest }, owner }: Entry): unknown[] {
  const steering = Object.entries(metadata.annotations ?? {}).filter(([key]) =>
    /^(crossplane\.io|hawser\.dev)\//.test(key),
  );
  return [rest, owner, metadata.labels, Object.fromEntries(steering)];
}

export function isHarmless({ entry, repeats }: Fault): boolean {
  if (!repeats) return entry.dispensable === true;
  // The sandbox replaces what tells two such objects apart.
  return repeats.dispensable === true || isStandIn(entry) || isProviderConfig(entry.object);
}

export const asLeftOut = (problem: Problem): Problem => withSentence(problem, "It is left out");

export function withSentence(problem: Problem, sentence: string): Problem {
  return { ...problem, message: `${problem.message}${/[.?]$/.test(problem.message) ? "" : "."} ${sentence}` };
}
