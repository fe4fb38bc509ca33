/** Finds an installed SDK client, and parses its `.d.ts` files. */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { FamilySettings } from "@hawser/binding";
import { familyFolder } from "@hawser/catalog";
import { ts } from "ts-morph";
import { ROOT } from "../paths.ts";

export function sdkFolder({ name, sdk }: FamilySettings): string {
  return dirname(createRequire(join(ROOT, familyFolder(name), "package.json")).resolve(`${sdk.package}/package.json`));
}

function statementsIn(folder: string, files: RegExp): ts.Statement[] {
  return readdirSync(folder)
    .filter((name) => files.test(name))
    .sort()
    .flatMap((name) => {
      const source = ts.createSourceFile(name, readFileSync(join(folder, name), "utf8"), ts.ScriptTarget.Latest, true);
      return [...source.statements];
    });
}

export const interfacesIn = (folder: string, files = /\.d\.ts$/): ts.InterfaceDeclaration[] =>
  statementsIn(folder, files).filter(ts.isInterfaceDeclaration);

/** A structure, or a union: one of whose members is set at a time. */
export interface ModelShape {
  name: string;
  members: ts.PropertySignature[];
  isUnion: boolean;
}

const propertiesOf = (shape: ts.InterfaceDeclaration): ts.PropertySignature[] =>
  shape.members.filter(ts.isPropertySignature);

/** A union is declared as a namespace, with an interface for each member in which only that one is required. */
const variantsOf = ({ statements }: ts.ModuleBlock): ts.PropertySignature[] =>
  statements
    .filter(ts.isInterfaceDeclaration)
    .filter(({ name }) => /^\w+Member$/.test(name.text))
    .flatMap(propertiesOf)
    .filter(({ questionToken }) => !questionToken);

export const modelsIn = (sdk: string): ModelShape[] =>
  statementsIn(join(sdk, "dist-types", "models"), /^models_\d+\.d\.ts$/).flatMap((node): ModelShape[] => {
    if (ts.isInterfaceDeclaration(node)) return [{ name: node.name.text, members: propertiesOf(node), isUnion: false }];
    if (!ts.isModuleDeclaration(node) || !node.body || !ts.isModuleBlock(node.body)) return [];
    return [{ name: node.name.text, members: variantsOf(node.body), isUnion: true }];
  });
