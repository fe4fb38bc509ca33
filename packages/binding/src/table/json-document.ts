/** JSON that a user writes into a string field, such as containerDefinitions. */
import { isFields, messageOf, Refusal } from "@hawser/runtime";
import type { JsonShape } from "./table.ts";

/** JSON with sorted keys, so that equal values give equal text. */
export function stableJson(value: unknown): string {
  if (typeof value !== "object") return JSON.stringify(value);
  return JSON.stringify(value, (_key, item: unknown) =>
    isFields(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

/**
 * Parses a document into the SDK's spelling. Terraform reads keys in any letter case, so we do too.
 * The SDK would drop a key that it does not know without a word, so those are returned.
 */
export function parseDocument(text: string, shape: JsonShape): { value: unknown; unknownKeys: string[] } {
  let parsed: unknown;
  try {
    // trim also removes a byte order mark.
    parsed = JSON.parse(text.trim());
  } catch (error) {
    // The parser quotes the text around the fault, which may hold a secret.
    const position = /at position \d+/.exec(messageOf(error))?.[0];
    throw new Refusal(`it is not valid JSON${position ? ` ${position}` : ""}`);
  }
  const unknownKeys: string[] = [];
  return { value: conform(parsed, shape, "", unknownKeys), unknownKeys };
}

function conform(value: unknown, shape: JsonShape, path: string, unknownKeys: string[]): unknown {
  const wrong = (expected: string): Refusal => new Refusal(`${path || "it"} must be ${expected}`);
  if (shape === "any") return value;
  if (typeof shape === "string") {
    if (typeof value !== shape) throw wrong(`a ${shape}`);
    return value;
  }
  if ("list" in shape) {
    if (!Array.isArray(value)) throw wrong("a list");
    // Terraform drops a null among the objects of an inner list, which is how templates leave one out.
    const dropsNull = path !== "" && typeof shape.list === "object";
    return value.flatMap((item, index) =>
      item === null && dropsNull ? [] : [conform(item, shape.list, `${path}[${index}]`, unknownKeys)],
    );
  }
  if (!isFields(value)) throw wrong("an object");
  const members = Object.entries(shape.of);
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const member = members.find(([name]) => name.toLowerCase() === key.toLowerCase());
    if (!member) unknownKeys.push(`${path}.${key}`);
    return member && item !== null ? [[member[0], conform(item, member[1], `${path}.${key}`, unknownKeys)]] : [];
  });
  return Object.fromEntries(entries);
}
