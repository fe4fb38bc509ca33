/** From the documents of one file to its objects. */
import type { AnyObject } from "@hawser/kube";
import { asFields, asText } from "@hawser/runtime";
import { isMeantAsObject, mentionsOurs } from "./likeness.ts";
import { MAX_PROBLEMS } from "./limits.ts";
import { isRecord, type FieldPath, type Manifest, type Problem } from "./manifest.ts";
import { closest } from "./spelling.ts";
import { parseDocuments, type SourceDocument } from "./yaml.ts";

export interface Contents {
  manifests: Manifest[];
  /** One for each document that does not parse. */
  broken: Problem[];
  problems: Problem[];
  warnings: Problem[];
  /** Something in the file is meant as a Kubernetes object, whether or not it succeeds. */
  meansObjects: boolean;
}

type Item = Pick<SourceDocument, "value" | "lineOf">;

/** With `lenient`, another API's object that lacks a name is left out with a warning, as test fixtures often do. */
export function objectsIn(file: string, text: string, lenient: boolean): Contents {
  const contents: Contents = { manifests: [], broken: [], problems: [], warnings: [], meansObjects: false };
  const { manifests, broken, problems, warnings } = contents;
  const warn = (warning: Problem): void => {
    if (warnings.length < MAX_PROBLEMS) warnings.push(warning);
  };
  const isFull = (): boolean => broken.length + problems.length >= MAX_PROBLEMS;
  const stopped = (line: number): Contents => {
    problems.push({ file, line, message: `the file was read no further, after ${MAX_PROBLEMS} problems` });
    return contents;
  };

  for (const document of parseDocuments(text)) {
    if (isFull()) return stopped("value" in document ? document.lineOf([]) : document.line);
    if (!("value" in document)) {
      broken.push({ file, ...document });
      continue;
    }
    let holdsOurs = false;
    for (const { value, lineOf } of itemsIn(document)) {
      if (isFull()) return stopped(lineOf([]));
      if (isRenderNote(value)) continue;
      holdsOurs ||= mentionsOurs(asFields(value).apiVersion);
      const generatedName = asksForName(value);
      const flaw = identityFlaw(value, generatedName ? "generateName" : "name");
      contents.meansObjects ||= !flaw || isMeantAsObject(value);
      if (!flaw) manifests.push({ file, object: value as AnyObject, lineOf, ...(generatedName && { generatedName }) });
      else if (lenient && isOfOtherApi(value))
        warn({ file, line: lineOf(flaw.path), message: `left out: ${flaw.message}` });
      else problems.push({ file, line: lineOf(flaw.path), message: flaw.message });
    }
    for (const { line, message, isValidYaml } of document.lapses) {
      if (holdsOurs && !isValidYaml) problems.push({ file, line, message: `broken YAML: ${message}` });
      else warn({ file, line, message });
    }
  }
  return contents;
}

function* itemsIn({ value, lineOf }: Item): Generator<Item> {
  const list = listIn(value);
  if (!list) {
    yield { value, lineOf };
    return;
  }
  for (const [index, item] of list.items.entries()) {
    yield* itemsIn({ value: item, lineOf: (path) => lineOf([...list.path, index, ...path]) });
  }
}

/** A Composition does not count, since it may hold objects of ours. */
function isOfOtherApi(value: unknown): boolean {
  const { apiVersion, kind } = asFields(value);
  if (typeof kind !== "string" || typeof apiVersion !== "string") return false;
  return apiVersion.includes(".") && !mentionsOurs(apiVersion) && kind !== "Composition";
}

/** `crossplane render` can add its functions' results and their context, which are not for a cluster. */
function isRenderNote(value: unknown): boolean {
  return (
    isRecord(value) && typeof value.apiVersion === "string" && value.apiVersion.startsWith("render.crossplane.io/")
  );
}

function asksForName(value: unknown): boolean {
  if (!isRecord(value) || !isRecord(value.metadata)) return false;
  const { name, generateName } = value.metadata;
  return (name ?? "") === "" && (generateName ?? "") !== "";
}

/** A `kind: List`, as kubectl prints it, or a bare array, as jq does. */
function listIn(value: unknown): { path: FieldPath; items: unknown[] } | undefined {
  if (Array.isArray(value)) return { path: [], items: value };
  if (!isRecord(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return undefined;
  const { items } = value;
  return Array.isArray(items) || items === null ? { path: ["items"], items: items ?? [] } : undefined;
}

function identityFlaw(value: unknown, nameField: string): { path: FieldPath; message: string } | undefined {
  if (!isRecord(value))
    return { path: [], message: "expected a Kubernetes object, with apiVersion, kind and metadata" };
  if (asText(value.apiVersion)?.startsWith("kustomize.config.k8s.io/") && value.metadata === undefined) {
    return { path: [], message: "this is input to Kustomize; pipe `kubectl kustomize <folder>` in instead" };
  }
  for (const path of [["apiVersion"], ["kind"], ["metadata", nameField]]) {
    let found: unknown = value;
    for (const [depth, key] of path.entries()) {
      const parent = isRecord(found) ? found : {};
      found = parent[key];
      if (found !== undefined && found !== null && found !== "") continue;
      const above = path.slice(0, depth);
      const slip = key in parent ? undefined : closest(key, Object.keys(parent));
      const hint = slip === undefined ? "" : `; did you mean "${key}" for "${slip}"?`;
      return { path: [...above, slip ?? key], message: `${path.join(".")} is missing${hint}` };
    }
    if (typeof found !== "string") return { path, message: `${path.join(".")} must be a string; put it in quotes` };
  }
  return undefined;
}
