/** The simulation as one bundled program, so that it can run on every core and be built with a guard taken out. */
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { build, type Plugin } from "esbuild";
import type { Guard } from "./guards.ts";
import type { Failure, Search, Tally } from "./histories/search.ts";

export type Job = { search: Search } | { replay: number };

export interface Program {
  search(search: Search): Promise<Tally>;
  /** The shrunk history of a seed, step by step, and what was found in it. */
  replay(seed: number): Promise<{ trace: string[]; failed: boolean }>;
}

/** Histories make short-lived garbage, and each core has a process of its own. */
const NODE_FLAGS = ["--min-semi-space-size=64", "--max-semi-space-size=64", "--single-threaded-gc"];
const MANAGED = join(import.meta.dirname, "../../packages/runtime/src/managed");

/** The source of the guard's file without the guard. Throws if the source has moved on. */
export async function sourceWithout({ name, file, remove, put }: Guard): Promise<string> {
  const parts = (await readFile(join(MANAGED, file), "utf8")).split(remove);
  if (parts.length !== 2) throw new Error(`guard ${name}: ${file} has its code ${parts.length - 1} times, not once`);
  return parts.join(put);
}

async function removing(guard: Guard): Promise<Plugin> {
  const contents = await sourceWithout(guard);
  const load = ({ path }) => (path === join(MANAGED, guard.file) ? { contents, loader: "ts" as const } : undefined);
  return { name: "remove-guard", setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) };
}

export async function withProgram<T>(without: Guard | undefined, use: (program: Program) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "hawser-simulation-"));
  const outfile = join(folder, "worker.mjs");
  const run = async (job: Job) => {
    const { stdout } = await promisify(execFile)(process.execPath, [...NODE_FLAGS, outfile, JSON.stringify(job)], {
      maxBuffer: 2 ** 26,
    });
    return JSON.parse(stdout);
  };
  try {
    await build({
      entryPoints: [join(import.meta.dirname, "worker.ts")],
      outfile,
      bundle: true,
      platform: "node",
      format: "esm",
      banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
      plugins: without ? [await removing(without)] : [],
    });
    return await use({ search: (search) => run({ search }), replay: (replay) => run({ replay }) });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The first failure without the guard, provided that the same history passes with it. */
export async function failureWithout(
  guard: Guard,
  intact: Program,
  range: Omit<Search, "maxFailures">,
): Promise<Failure | undefined> {
  const [failure] = (await withProgram(guard, (program) => program.search({ ...range, maxFailures: 1 }))).failures;
  const isGuardsDoing = failure && !(await intact.replay(failure.seed)).failed;
  return isGuardsDoing ? failure : undefined;
}
