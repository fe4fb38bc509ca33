const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const mapValues = (members: object, change: (value: unknown, name: string) => unknown): object =>
  Object.fromEntries(Object.entries(members).map(([name, value]) => [name, change(value, name)]));

/** An order that hardly anybody writes in, and that a second respelling keeps. */
const descending = (items: unknown[]): unknown[] =>
  items.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? 1 : -1));

function respell(value: unknown, name: string, partition: string): unknown {
  if (Array.isArray(value)) {
    const items = descending(value.map((item) => respell(item, name, partition)));
    return items.length === 1 ? items[0] : items;
  }
  if (isObject(value)) return mapValues(value, (member, key) => respell(member, key, partition));
  const text = String(value);
  return name === "AWS" && /^\d{12}$/.test(text) ? `arn:${partition}:iam::${text}:root` : text;
}

/**
 * A policy document with the same meaning, as AWS may hand it back: statements and values in another order, a list of
 * one as its item, conditions' values as strings, and an account's id as its root ARN. Other text is left as it is.
 */
export function respellPolicy<Document extends string | undefined>(
  document: Document,
  partition = "aws",
): Document | string {
  let policy: unknown;
  try {
    policy = JSON.parse(document ?? "");
  } catch {
    return document;
  }
  if (!isObject(policy) || policy.Statement === undefined) return document;
  const statements = [policy.Statement].flat().map((statement) => respell(statement, "Statement", partition));
  return JSON.stringify({ ...policy, Statement: descending(statements) });
}
