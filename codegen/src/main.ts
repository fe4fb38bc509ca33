/** The commands behind `npm run build`, `npm run reports`, `npm run schemas` and `npm run surface`. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { FamilyConfig } from "@hawser/binding";
import { messageOf } from "@hawser/runtime";
import { GenerationError } from "./errors.ts";
import { installTerraform, readProviderSchema } from "./extract/terraform.ts";
import { configFiles, familyFiles, type Files, reportFiles } from "./generate.ts";
import { loadFacts, loadFamilies } from "./load/families.ts";
import { ROOT } from "./paths.ts";
import { BREAKS, HOW_TO_MEND, isClean, listed, type Review, reviewFamily, reviewOthers } from "./review.ts";
import { record } from "./surface/released.ts";
import { planUpdate, schemaFiles, summaryOf } from "./update.ts";

const USAGE = `usage: build [family…]
       reports [family…]
       schemas [--terraform <version> | <conda environment>] [--dry-run]
       surface`;

function write(files: Files, { replaceFolders = false } = {}): void {
  const folders = new Set([...files.keys()].map((path) => dirname(resolve(ROOT, path))));
  for (const folder of folders) {
    if (replaceFolders) rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }
  for (const [path, content] of files) writeFileSync(resolve(ROOT, path), content);
}

function named(families: FamilyConfig[], names: string[]): FamilyConfig[] {
  const unknown = names.filter((name) => name !== "config" && !families.some((family) => family.name === name));
  if (unknown.length > 0) throw new GenerationError(unknown.map((name) => `there is no family ${name}`));
  return families.filter(({ name }) => names.length === 0 || names.includes(name));
}

function refuse(unbound: string[], breaks: string[]): void {
  const problems = [...unbound, ...(breaks.length > 0 ? [listed(BREAKS, breaks), HOW_TO_MEND] : [])];
  if (problems.length > 0) throw new GenerationError(problems);
}

/** Throws unless every field is bound and the released API is intact. */
function reviewAll(chosen: FamilyConfig[], families: FamilyConfig[]): Review[] {
  const reviews = [...chosen.map((family) => reviewFamily(family, loadFacts(family.name))), ...reviewOthers(families)];
  refuse(
    reviews.flatMap(({ unbound }) => unbound),
    reviews.flatMap(({ breaks }) => breaks),
  );
  return reviews;
}

async function build(families: FamilyConfig[], names: string[]): Promise<void> {
  const chosen = named(families, names);
  const unrecorded = reviewAll(chosen, families).filter(({ additions }) => additions.length > 0);
  for (const family of chosen) write(await familyFiles(family), { replaceFolders: true });
  write(configFiles(), { replaceFolders: true });
  for (const { provider } of unrecorded) {
    console.log(`${provider} has additions to its API. Record them with \`npm run surface\` before a release.`);
  }
}

function surface(families: FamilyConfig[]): void {
  const current = reviewAll(families, families).map(({ provider, surface }) => [provider, surface] as const);
  const { additions, breaks, files } = record(ROOT, Object.fromEntries(current));
  refuse([], breaks);
  write(files);
  console.log(listed("Recorded", additions));
}

function schemaOptions(args: string[]): { terraform?: string; "dry-run"?: boolean; prefix?: string } {
  try {
    const options = { terraform: { type: "string" }, "dry-run": { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [prefix] = positionals;
    if (prefix !== undefined && values.terraform !== undefined) throw new Error("Give a version or an environment.");
    return { ...values, prefix };
  } catch (error) {
    throw new GenerationError([messageOf(error), USAGE]);
  }
}

async function schemas(families: FamilyConfig[], args: string[]): Promise<void> {
  const { terraform, prefix, "dry-run": dryRun } = schemaOptions(args);
  const provider = readProviderSchema(prefix === undefined ? await installTerraform(terraform) : resolve(prefix));
  const updates = families.map((family) => planUpdate(family, provider));
  const others = reviewOthers(families);
  console.log(`${summaryOf(updates, others)}\n`);

  const clean = updates.filter(({ review }) => isClean(review)).map(({ family }) => family);
  if (!dryRun) {
    for (const update of updates) write(schemaFiles(update));
    for (const family of clean) {
      write(await familyFiles(family), { replaceFolders: true });
      write(reportFiles(family));
    }
  }
  const regenerated = clean.map(({ name }) => name).join(", ") || "no family";
  console.log(dryRun ? "Wrote nothing." : `Wrote schemas/ and regenerated ${regenerated}.`);
  if (clean.length < families.length || !others.every(isClean)) {
    throw new GenerationError(["With these schemas, the build fails until config answers what is unbound or broken."]);
  }
}

async function run([command, ...rest]: string[]): Promise<void> {
  const families = await loadFamilies();
  if (command === "build") await build(families, rest);
  else if (command === "reports") for (const family of named(families, rest)) write(reportFiles(family));
  else if (command === "schemas") await schemas(families, rest);
  else if (command === "surface" && rest.length === 0) surface(families);
  else throw new GenerationError([USAGE]);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof GenerationError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
