import { splitApiVersion, type AnyObject, type Crd } from "@hawser/sandbox";
import { lookUpKind, type CrdSource } from "./kinds.ts";
import { isRecord, ManifestError, problemAt, type Manifest, type Problem } from "./manifest.ts";
import { readManifests } from "./read.ts";
import { checkSchema, type Mismatch } from "./schema-check.ts";

export interface CheckedManifest extends Manifest {
  /** Absent for Kubernetes' own kinds. */
  crd?: Crd;
}

/** Reads and checks the files and folders, with no server. Throws a `ManifestError` that holds every problem. */
export function loadManifests(paths: readonly string[], source: CrdSource): CheckedManifest[] {
  const { manifests, problems } = readManifests(paths);
  const checked: CheckedManifest[] = [];
  for (const manifest of manifests) {
    const kind = lookUpKind(manifest.object, source);
    const mismatches =
      "schema" in kind ? [...checkSchema(manifest.object, kind.schema), ...unencodedData(manifest.object)] : [kind];
    problems.push(...mismatches.map(({ path, message }) => problemAt(manifest, path, message)));
    if ("schema" in kind) checked.push({ ...manifest, crd: kind.crd });
  }
  problems.push(...duplicates(checked));
  if (problems.length > 0) throw new ManifestError(problems);
  if (checked.length === 0) {
    throw new ManifestError(paths.map((file) => ({ file, message: "holds no Kubernetes objects in YAML or JSON" })));
  }
  return checked;
}

/** Applying both would let the later one silently replace the earlier. */
function* duplicates(manifests: readonly CheckedManifest[]): Generator<Problem> {
  const seen = new Map<string, Manifest>();
  for (const manifest of manifests) {
    const { apiVersion, kind, metadata } = manifest.object;
    const namespace = manifest.crd?.spec.scope === "Cluster" ? "" : metadata.namespace || "default";
    const identity = JSON.stringify([splitApiVersion(apiVersion).group, kind, namespace, metadata.name]);
    const first = seen.get(identity);
    if (first) yield problemAt(manifest, [], `already defined at ${first.file}:${first.lineOf([])}`);
    else seen.set(identity, manifest);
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
