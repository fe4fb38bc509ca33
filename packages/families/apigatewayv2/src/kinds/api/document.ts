/** The OpenAPI document in `body`, which may be JSON or YAML. */
import { hash } from "node:crypto";
import { asFields, asText, type Fields, isFields } from "@hawser/runtime";
import { LRUCache } from "lru-cache";
import { yamlAsJson } from "./yaml-body.ts";

/** Stands for a body that has no data. No JSON is empty. */
const NO_DATA = "";

/** Every pass needs the document, and YAML is slow to read. Its JSON takes far less room than its data. */
const jsonByDigest = new LRUCache<string, string>({
  max: 10_000,
  maxSize: 8 * 2 ** 20,
  sizeCalculation: (json) => json.length + 1,
});

/** The document's data. Text that has none stands for itself, and AWS says what is wrong with it. */
export function meaningOfDocument(body: unknown): unknown {
  const text = asText(body) ?? "";
  try {
    return JSON.parse(text);
  } catch {
    const digest = hash("sha256", text, "base64");
    const json = jsonByDigest.get(digest) ?? yamlAsJson(text) ?? NO_DATA;
    jsonByDigest.set(digest, json);
    return json === NO_DATA ? body : JSON.parse(json);
  }
}

/** The document's CORS settings, in the SDK's spelling. */
export function corsOfDocument(body: string | undefined): Fields | undefined {
  const cors = asFields(meaningOfDocument(body))["x-amazon-apigateway-cors"];
  if (!isFields(cors)) return undefined;
  return Object.fromEntries(
    Object.entries(cors).map(([name, value]) => [name.charAt(0).toUpperCase() + name.slice(1), value]),
  );
}
