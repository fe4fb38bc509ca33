/** The commands behind `npm run build`, `npm run reports` and `npm run schemas`. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { FamilyConfig } from "@hawser/binding";
import { GenerationError } from "./errors.ts";
import { sdkFacts } from "./extract/sdk.ts";
import { installTerraform, readProviderSchema, terraformFacts } from "./extract/terraform.ts";
import { configFiles, familyFiles, type Files, reportFiles } from "./generate.ts";
import { loadFamilies } from "./load/families.ts";
import { ROOT, schemaFile } from "./paths.ts";

function write(files: Files, { replaceFolders = false } = {}): void {
  const folders = new Set([...files.keys()].map((path) => dirname(resolve(ROOT, path))));
  for (const folder of folders) {
    if (replaceFolders) rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }
  for (const [path, content] of files) writeFileSync(resolve(ROOT, path), content);
}

/** Indented, but with each leaf object on one line, so that a change to one attribute is one line of the diff. */
function factsJson(facts: object): string {
  const leaf = /\{\n\s+("(?:type|input|output)": [^{}]*?)\n\s*\}/g;
  return `${JSON.stringify(facts, null, 1).replace(leaf, (_all, body: string) => `{ ${body.replace(/\n\s*/g, " ")} }`)}\n`;
}

function schemaFiles(families: FamilyConfig[], prefix: string): Files {
  const provider = readProviderSchema(prefix);
  const files: Files = new Map();
  for (const family of families) {
    const types = family.kinds.flatMap(({ terraform }) => terraform ?? []);
    files.set(schemaFile(family.name, "terraform"), factsJson(terraformFacts(provider, types)));
    files.set(schemaFile(family.name, "sdk"), factsJson(sdkFacts(family)));
  }
  return files;
}

async function run([command, ...rest]: string[]): Promise<void> {
  const [prefix] = rest;
  const named = command === "schemas" ? [] : rest;
  const families = (await loadFamilies()).filter(({ name }) => named.length === 0 || named.includes(name));
  if (command === "build") {
    for (const family of families) write(await familyFiles(family), { replaceFolders: true });
    write(configFiles(), { replaceFolders: true });
  } else if (command === "reports") {
    for (const family of families) write(reportFiles(family));
  } else if (command === "schemas") {
    write(schemaFiles(families, prefix === undefined ? await installTerraform() : resolve(prefix)));
  } else throw new GenerationError(["usage: build [family…] | reports [family…] | schemas [conda environment]"]);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof GenerationError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
