/** Reads the forms of the query protocols, whose dotted keys spell out structures, lists and maps. */
import type { NormalizedSchema } from "@smithy/core/schema";
import { parseScalar } from "./model.ts";
import { firstFlaw, pathTo } from "./validation.ts";
import { xmlName } from "./xml.ts";

interface FormNode {
  text?: string;
  children: Map<string, FormNode>;
}

/** Where the query protocols differ. */
export interface FormDialect {
  keyOf(member: NormalizedSchema, name: string): string;
  /** Whether a collection's items are numbered right under its key, with no `member` or `entry` between. */
  isFlat(collection: NormalizedSchema): boolean;
}

const emptyNode = (): FormNode => ({ children: new Map() });

function parseForm(body: string): FormNode {
  const root = emptyNode();
  for (const [key, text] of new URLSearchParams(body)) {
    let node = root;
    for (const part of key.split(".")) {
      const child = node.children.get(part) ?? emptyNode();
      node.children.set(part, child);
      node = child;
    }
    node.text = text;
  }
  root.children.delete("Action");
  root.children.delete("Version");
  return root;
}

function itemsOf(dialect: FormDialect, schema: NormalizedSchema, node: FormNode): [string, FormNode][] {
  // Clients differ on what they call the items, so any name will do.
  const parents = dialect.isFlat(schema) ? [node] : [...node.children.values()];
  return parents.flatMap(({ children }) => [...children]).sort(([a], [b]) => Number(a) - Number(b));
}

/** The named parts of a structure, or of one entry of a map. */
function partsOf(dialect: FormDialect, schema: NormalizedSchema): Map<string, [string, NormalizedSchema]> {
  if (schema.isMapSchema()) {
    const parts = Object.entries({ key: schema.getKeySchema(), value: schema.getValueSchema() });
    return new Map(parts.map(([name, part]) => [xmlName(part, name), [name, part]]));
  }
  const members = schema.isStructSchema() ? [...schema.structIterator()] : [];
  return new Map(members.map(([name, member]) => [dialect.keyOf(member, name), [name, member]]));
}

function readParts(dialect: FormDialect, schema: NormalizedSchema, node: FormNode): Record<string, unknown> {
  const parts: Record<string, unknown> = {};
  for (const [key, [name, part]] of partsOf(dialect, schema)) {
    const child = node.children.get(key);
    if (child !== undefined) parts[name] = read(dialect, part, child);
  }
  return parts;
}

function read(dialect: FormDialect, schema: NormalizedSchema, node: FormNode): unknown {
  if (schema.isListSchema()) {
    return itemsOf(dialect, schema, node).map(([, item]) => read(dialect, schema.getValueSchema(), item));
  }
  if (schema.isMapSchema()) {
    const entries = itemsOf(dialect, schema, node).map(([, entry]) => readParts(dialect, schema, entry));
    return Object.fromEntries(entries.map(({ key, value }) => [String(key), value]));
  }
  return schema.isStructSchema() ? readParts(dialect, schema, node) : parseScalar(schema, node.text ?? "");
}

function unknownPart(dialect: FormDialect, schema: NormalizedSchema, node: FormNode, path: string): string | undefined {
  const parts = partsOf(dialect, schema);
  return firstFlaw(node.children, ([key, child]) => {
    const part = parts.get(key)?.[1];
    return part === undefined ? pathTo(path, key) : unknownIn(dialect, part, child, pathTo(path, key));
  });
}

function unknownIn(dialect: FormDialect, schema: NormalizedSchema, node: FormNode, path: string): string | undefined {
  if (!schema.isListSchema() && !schema.isMapSchema()) return unknownPart(dialect, schema, node, path);
  return firstFlaw(itemsOf(dialect, schema, node), ([index, item]) =>
    schema.isMapSchema()
      ? unknownPart(dialect, schema, item, pathTo(path, index))
      : unknownIn(dialect, schema.getValueSchema(), item, pathTo(path, index)),
  );
}

export function decodeForm(dialect: FormDialect, schema: NormalizedSchema, body: string): Record<string, unknown> {
  return readParts(dialect, schema, parseForm(body));
}

export function unknownInForm(dialect: FormDialect, schema: NormalizedSchema, body: string): string | undefined {
  return unknownIn(dialect, schema, parseForm(body), "");
}
