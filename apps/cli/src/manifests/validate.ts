import { type Crd, splitApiVersion } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { lookUpKind, type CrdSource, type UnknownKind } from "./kinds.ts";
import { isRecord, ManifestError, problemAt, type Manifest, type Problem } from "./manifest.ts";
import { nothingIn, readManifests, type Reading } from "./read.ts";
import { checkSchema, type Mismatch } from "./schema-check.ts";

export interface CheckedManifest extends Manifest {
  /** Absent for Kubernetes' own kinds. */
  crd?: Crd;
}

/** Reads and checks the files and folders, with no server. Throws a `ManifestError` that holds every problem. */
export function loadManifests(
  paths: readonly string[],
  source: CrdSource,
  onRead?: (reading: Reading) => void,
): CheckedManifest[] {
  const reading = readManifests(paths);
  onRead?.(reading);
  const { checked, problems, foreign, repeated } = checkManifests(reading.manifests, source);
  const all = [...reading.problems, ...problems, ...foreign, ...repeated];
  if (all.length > 0) throw new ManifestError(all);
  if (checked.length === 0) throw new ManifestError(nothingIn(paths));
  return checked;
}

export interface Checking {
  /** The objects of known kinds, with or without problems. */
  checked: CheckedManifest[];
  problems: Problem[];
  /** One for each object of an API group that is neither Hawser's nor Kubernetes'. */
  foreign: Problem[];
  /** One for each of Kubernetes' own objects that was defined before. kubectl lets the last one win. */
  repeated: Problem[];
}

/** Checks objects against the schemas of their kinds. */
export function checkManifests(manifests: readonly Manifest[], source: CrdSource): Checking {
  const checking: Checking = { checked: [], problems: [], foreign: [], repeated: [] };
  const { checked, problems, foreign, repeated } = checking;
  for (const manifest of manifests) {
    const result = checkObject(manifest.object, source);
    if (!("mismatches" in result)) {
      (result.foreign ? foreign : problems).push(problemAt(manifest, result.path, result.message));
      continue;
    }
    for (const { path, message } of result.mismatches) problems.push(problemAt(manifest, path, message));
    checked.push({ ...manifest, crd: result.crd });
  }
  for (const { manifest, problem } of duplicates(checked)) (manifest.crd ? problems : repeated).push(problem);
  return checking;
}

export function checkObject(object: AnyObject, source: CrdSource): { crd?: Crd; mismatches: Mismatch[] } | UnknownKind {
  const kind = lookUpKind(object, source);
  if (!("schema" in kind)) return kind;
  const mismatches = isEncrypted(object)
    ? [{ path: ["sops"], message: "is encrypted with SOPS; decrypt it first" }]
    : [...checkSchema(object, kind.schema), ...unencodedData(object)];
  return { crd: kind.crd, mismatches };
}

export const isEncrypted = (object: AnyObject): boolean => isRecord(object.sops);

/** Applying both would let the later one silently replace the earlier. `scopeOf` says which are applied together. */
export function* duplicates(
  manifests: readonly CheckedManifest[],
  scopeOf: (manifest: Manifest) => string = () => "",
): Generator<{ manifest: CheckedManifest; problem: Problem }> {
  const seen = new Map<string, Manifest>();
  for (const manifest of manifests) {
    const { apiVersion, kind, metadata } = manifest.object;
    const namespace = manifest.crd?.spec.scope === "Cluster" ? "" : metadata.namespace || "default";
    const { group } = splitApiVersion(apiVersion);
    const identity = JSON.stringify([scopeOf(manifest), group, kind, namespace, metadata.name]);
    const first = seen.get(identity);
    if (!first) seen.set(identity, manifest);
    else yield { manifest, problem: problemAt(manifest, [], `already defined at ${first.file}:${first.lineOf([])}`) };
  }
}

const base64 = /^[A-Za-z0-9+/]*={0,2}$/;

/** The API server refuses these too, but does not say which key it means. */
function* unencodedData({ apiVersion, kind, data }: AnyObject): Generator<Mismatch> {
  if (apiVersion !== "v1" || kind !== "Secret" || !isRecord(data)) return;
  for (const [key, value] of Object.entries(data)) {
    const text = typeof value === "string" ? value.replace(/[\r\n]/g, "") : "";
    if (text.length % 4 === 0 && base64.test(text)) continue;
    yield { path: ["data", key], message: `data.${key} is not base64; plain text goes under stringData` };
  }
}
