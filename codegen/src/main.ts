/** The commands behind `npm run build`, `npm run reports`, `npm run schemas` and `npm run surface`. */
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { FamilyConfig } from "@hawser/binding";
import { sourceFamilies } from "@hawser/catalog";
import { messageOf } from "@hawser/runtime";
import { GenerationError } from "./errors.ts";
import { installTerraform, readProviderSchema } from "./extract/terraform.ts";
import { configFiles, familyFiles, type Files, reportFiles } from "./generate.ts";
import { loadFacts, loadFamily } from "./load/families.ts";
import { ROOT } from "./paths.ts";
import { BREAKS, HOW_TO_MEND, isClean, listed, type Review, reviewFamily, reviewOthers } from "./review.ts";
import { readReleased, record, recordedProviders } from "./surface/released.ts";
import { planUpdate, schemaFiles, summaryOf } from "./update.ts";

const USAGE = `usage: build [family…]
       generate <family | config>…
       reports [family…]
       schemas [family…] [--terraform <version> | <conda environment>] [--dry-run]
       surface [family…]`;

/** The providers that a command works on. It loads no other family, so a broken one cannot stop it. */
interface Selection {
  families: FamilyConfig[];
  /** Whether it includes the config provider, whose review also notices a released family that is gone. */
  config: boolean;
}

function write(files: Files, { replaceFolders = false } = {}): void {
  const folders = new Set([...files.keys()].map((path) => dirname(resolve(ROOT, path))));
  for (const folder of folders) {
    if (replaceFolders) rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }
  for (const [path, content] of files) writeFileSync(resolve(ROOT, path), content);
}

/** With no names, every provider. */
async function select(names: string[]): Promise<Selection> {
  const unknown = names.filter((name) => name !== "config" && !sourceFamilies().includes(name));
  if (unknown.length > 0) throw new GenerationError(unknown.map((name) => `there is no family ${name}`));
  const isChosen = (name: string): boolean => names.length === 0 || names.includes(name);
  return { families: await Promise.all(sourceFamilies().filter(isChosen).map(loadFamily)), config: isChosen("config") };
}

const reviewRest = ({ config }: Selection): Review[] =>
  config ? reviewOthers(sourceFamilies().map((name) => ({ name }))) : [];

function refuse(unbound: string[], breaks: string[]): void {
  const problems = [...unbound, ...(breaks.length > 0 ? [listed(BREAKS, breaks), HOW_TO_MEND] : [])];
  if (problems.length > 0) throw new GenerationError(problems);
}

/** Throws unless every field is bound and the released API is intact. */
function reviewAll(chosen: Selection): Review[] {
  const reviews = [
    ...chosen.families.map((family) => reviewFamily(family, loadFacts(family.name))),
    ...reviewRest(chosen),
  ];
  refuse(
    reviews.flatMap(({ unbound }) => unbound),
    reviews.flatMap(({ breaks }) => breaks),
  );
  return reviews;
}

async function generate(chosen: Selection): Promise<void> {
  const unrecorded = reviewAll(chosen).filter(({ additions }) => additions.length > 0);
  for (const family of chosen.families) write(await familyFiles(family), { replaceFolders: true });
  if (chosen.config) write(configFiles(), { replaceFolders: true });
  for (const { provider } of unrecorded) {
    console.log(`${provider} has additions to its API. Record them with \`npm run surface\` before a release.`);
  }
}

function surface(chosen: Selection): void {
  const current = new Map(reviewAll(chosen).map(({ provider, surface }) => [provider, surface]));
  // The providers that were not chosen stay as they are recorded.
  const others = recordedProviders(ROOT).filter((provider) => !current.has(provider));
  const kept = others.map((provider) => [provider, readReleased(ROOT, provider)] as const);
  const { additions, breaks, files } = record(ROOT, Object.fromEntries([...kept, ...current]));
  refuse([], breaks);
  write(new Map([...files].filter(([path]) => current.has(basename(dirname(path))))));
  console.log(listed("Recorded", additions));
}

function schemaOptions(args: string[]): { terraform?: string; "dry-run"?: boolean; prefix?: string; names: string[] } {
  try {
    const options = { terraform: { type: "string" }, "dry-run": { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const names = positionals.filter((name) => sourceFamilies().includes(name));
    const folders = positionals.filter((name) => !names.includes(name));
    const unknown = folders.find((folder) => !existsSync(folder));
    if (unknown !== undefined) throw new Error(`${unknown} is neither a family nor a conda environment's folder.`);
    const [prefix] = folders;
    if (prefix !== undefined && values.terraform !== undefined) throw new Error("Give a version or an environment.");
    return { ...values, prefix, names };
  } catch (error) {
    throw new GenerationError([messageOf(error), USAGE]);
  }
}

async function schemas(args: string[]): Promise<void> {
  const { terraform, prefix, names, "dry-run": dryRun } = schemaOptions(args);
  const chosen = await select(names);
  const { families } = chosen;
  const provider = readProviderSchema(prefix === undefined ? await installTerraform(terraform) : resolve(prefix));
  const updates = families.map((family) => planUpdate(family, provider));
  const others = reviewRest(chosen);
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
  if (command === "build") await generate({ ...(await select(rest)), config: true });
  else if (command === "generate") await generate(await select(rest));
  else if (command === "reports") for (const family of (await select(rest)).families) write(reportFiles(family));
  else if (command === "schemas") await schemas(rest);
  else if (command === "surface") surface(await select(rest));
  else throw new GenerationError([USAGE]);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof GenerationError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
