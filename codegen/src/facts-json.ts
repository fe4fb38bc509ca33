/** An object with one of these as text describes one field, reference or operation. */
const LEAF_KEYS = ["type", "target", "input", "output"];

function isLeaf(value: object, path: string[]): boolean {
  if (Array.isArray(value) || Object.keys(value).length === 0) return true;
  // The members of an SDK shape may have any name.
  if (path[0] === "shapes" || "attributes" in value) return false;
  return Object.entries(value).some(([key, each]) => LEAF_KEYS.includes(key) && typeof each === "string");
}

function textOf(value: unknown, path: string[]): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((each) => textOf(each, path)).join(", ")}]`;
  const members = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${JSON.stringify(key)}: ${textOf(each, [...path, key])}`,
  );
  if (members.length === 0) return "{}";
  if (isLeaf(value, path)) return `{ ${members.join(", ")} }`;
  const indent = " ".repeat(path.length);
  return `{\n${members.map((member) => `${indent} ${member}`).join(",\n")}\n${indent}}`;
}

/** Indented, but with each field or operation on one line, so that a change to one is one line of the diff. */
export const factsJson = (facts: object): string => `${textOf(facts, [])}\n`;
