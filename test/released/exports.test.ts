/** exports.json has the names that each package exported in version 0.1.0. Names are only ever added to it. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import ts from "typescript";
import { describe, expect, test } from "vitest";

const released: Record<string, { values: string[]; types: string[] }> = JSON.parse(
  readFileSync(new URL("exports.json", import.meta.url), "utf8"),
);
const fileOf = (name: string) => createRequire(import.meta.url).resolve(name);

const options = { module: ts.ModuleKind.NodeNext, allowImportingTsExtensions: true, noLib: true, types: [] };
const host = ts.createCompilerHost(options);
const read = host.getSourceFile.bind(host);
// What a package exports does not depend on its dependencies' declarations, which are slow to parse.
host.getSourceFile = (file, ...rest) => (file.includes("/node_modules/") ? undefined : read(file, ...rest));
const program = ts.createProgram(Object.keys(released).map(fileOf), options, host);

describe.each(Object.entries(released))("%s still exports", (name, { values, types }) => {
  test("every value", async () => {
    const exported = await import(fileOf(name));
    expect(values.filter((value) => exported[value] === undefined)).toEqual([]);
  });

  test("every type", () => {
    const checker = program.getTypeChecker();
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(fileOf(name))!)!);
    expect(types.filter((type) => !symbols.some((symbol) => symbol.name === type))).toEqual([]);
  });
});
