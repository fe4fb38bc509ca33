import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { FamilyConfig } from "@hawser/binding";
import { ts } from "ts-morph";
import type { SdkFacts } from "../facts.ts";
import { interfacesIn, modelsIn, propertiesOf, sdkFolder } from "../load/declarations.ts";

const BUILT_IN: Record<string, string> = { Date: "time", Uint8Array: "blob", __DocumentType: "document" };

const byName = <T>(entries: [string, T][]): Record<string, T> =>
  Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));

export const sdkFacts = (family: FamilyConfig): SdkFacts => sdkFactsIn(sdkFolder(family));

export function sdkFactsIn(folder: string): SdkFacts {
  const models = modelsIn(folder);
  const names = new Set(models.map((model) => model.name.text));
  const shapes = models.map((model): [string, Record<string, string>] => {
    const members = propertiesOf(model).map((member) => {
      const type = member.type ? typeOf(member.type, names) : "document";
      return [member.name.getText(), member.questionToken ? type : `${type}!`] as const;
    });
    return [model.name.text, Object.fromEntries(members)];
  });

  const operations = new Map<string, SdkFacts["operations"][string]>();
  for (const declaration of interfacesIn(join(folder, "dist-types", "commands"))) {
    const [, operation, side] = /^(\w+)Command(Input|Output)$/.exec(declaration.name.text) ?? [];
    const shape = declaration.heritageClauses?.[0]?.types.map((type) => type.getText()).find((name) => names.has(name));
    if (!operation || !side) continue;
    operations.set(operation, { ...operations.get(operation), ...(shape && { [side.toLowerCase()]: shape }) });
  }
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { version: string };
  return { version, operations: byName([...operations]), shapes: byName(shapes) };
}

function typeOf(node: ts.TypeNode, shapes: Set<string>): string {
  if (ts.isUnionTypeNode(node) && node.types[0]) return typeOf(node.types[0], shapes);
  if (ts.isParenthesizedTypeNode(node)) return typeOf(node.type, shapes);
  if (ts.isArrayTypeNode(node)) return `list<${typeOf(node.elementType, shapes)}>`;
  if (!ts.isTypeReferenceNode(node)) return node.getText();
  const name = node.typeName.getText();
  const inner = node.typeArguments?.at(-1);
  if (inner && name === "Partial") return typeOf(inner, shapes);
  if (inner && name === "Record") return `map<${typeOf(inner, shapes)}>`;
  return BUILT_IN[name] ?? (shapes.has(name) ? name : "enum");
}
