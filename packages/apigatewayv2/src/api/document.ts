/** The OpenAPI document in `body`, which may be JSON or YAML. */
import { asFields, asText, type Fields, isFields } from "@hawser/runtime";
import { parse } from "yaml";

/** JSON is tried first only for speed: every poll parses the document. */
const PARSERS = [
  (text: string): unknown => JSON.parse(text),
  (text: string): unknown => parse(text, { logLevel: "error", merge: true }),
];

/** The document's data. Text that has none stands for itself, and AWS says what is wrong with it. */
export function meaningOfDocument(body: unknown): unknown {
  for (const parser of PARSERS) {
    try {
      // The round trip refuses YAML whose aliases form a cycle.
      return JSON.parse(JSON.stringify(parser(asText(body) ?? "")));
    } catch {
      continue;
    }
  }
  return body;
}

/** The document's CORS settings, in the SDK's spelling. */
export function corsOfDocument(body: string | undefined): Fields | undefined {
  const cors = asFields(meaningOfDocument(body))["x-amazon-apigateway-cors"];
  if (!isFields(cors)) return undefined;
  return Object.fromEntries(
    Object.entries(cors).map(([name, value]) => [name.charAt(0).toUpperCase() + name.slice(1), value]),
  );
}
