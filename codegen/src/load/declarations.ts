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

export function interfacesIn(folder: string, files = /\.d\.ts$/): ts.InterfaceDeclaration[] {
  return readdirSync(folder)
    .filter((name) => files.test(name))
    .sort()
    .flatMap((name) => {
      const source = ts.createSourceFile(name, readFileSync(join(folder, name), "utf8"), ts.ScriptTarget.Latest, true);
      return source.statements.filter(ts.isInterfaceDeclaration);
    });
}

export const modelsIn = (sdk: string): ts.InterfaceDeclaration[] =>
  interfacesIn(join(sdk, "dist-types", "models"), /^models_\d+\.d\.ts$/);

export const propertiesOf = (shape: ts.InterfaceDeclaration): ts.PropertySignature[] =>
  shape.members.filter(ts.isPropertySignature);
