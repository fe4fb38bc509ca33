/** `npm run upstream -- <checkout> [family…]`: extracts the facts of upstream's API, for every family by default. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { sourceFamilies } from "@hawser/catalog";
import { GenerationError } from "./errors.ts";
import { upstreamFacts, upstreamPlurals } from "./extract/upstream.ts";
import { factsJson } from "./facts-json.ts";
import { loadPlurals } from "./load/families.ts";
import { PLURALS_FILE, schemaFile } from "./paths.ts";

function extract([path, ...names]: string[]): void {
  if (path === undefined || path.startsWith("-"))
    throw new GenerationError(["usage: npm run upstream -- <checkout of provider-upjet-aws> [family…]"]);
  const checkout = resolve(process.env.INIT_CWD ?? ".", path);
  const plurals = upstreamPlurals(checkout, loadPlurals());
  const isUpstreams = (family: string): boolean =>
    Object.keys(plurals.plurals).some((id) => id.startsWith(`${family}/`));
  const families = names.length > 0 ? names : sourceFamilies().filter(isUpstreams);
  const files = new Map<string, object>(
    families.map((name) => [schemaFile(name, "upstream"), upstreamFacts(checkout, name)]),
  );
  for (const [file, facts] of files.set(PLURALS_FILE, plurals)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, factsJson(facts));
  }
  console.log(`Wrote upstream's facts for ${families.join(", ")}. \`npm run schemas\` says what follows from them.`);
}

try {
  extract(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof GenerationError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
