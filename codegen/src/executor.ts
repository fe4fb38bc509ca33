/** Nx's `generate` target. Loading the generator takes longer than a family does, so tasks share a process. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { text } from "node:stream/consumers";
import { ROOT } from "./paths.ts";

interface Options {
  provider: string;
}

interface Result {
  success: boolean;
  terminalOutput: string;
}

type Task = [id: string, options: Options];

async function runGenerator(providers: string[]): Promise<Result> {
  const child = spawn(process.execPath, ["--import", "tsx", "codegen/src/main.ts", "generate", ...providers], {
    cwd: ROOT,
    env: { ...process.env, TSX_TSCONFIG_PATH: "tsconfig.generate.json" },
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { success: child.exitCode === 0, terminalOutput: stdout + stderr };
}

export async function generate({ provider }: Options): Promise<Result> {
  const result = await runGenerator([provider]);
  process.stdout.write(result.terminalOutput);
  return result;
}

/** After a failure each task runs alone, so that a broken family stops no other. */
export async function generateTogether(tasks: Task[], run = runGenerator): Promise<[string, Result][]> {
  const shared = await run(tasks.map(([, { provider }]) => provider));
  if (shared.success || tasks.length === 1) {
    return tasks.map(([id], index) => [id, index === 0 ? shared : { success: true, terminalOutput: "" }]);
  }
  const results = [];
  for (const task of tasks) results.push(...(await generateTogether([task], run)));
  return results;
}

/** By task id. */
export async function generateBatch(given: Record<string, Options>): Promise<Record<string, Result>> {
  const tasks = Object.entries(given);
  const cores = Math.min(availableParallelism(), tasks.length);
  const shares = Array.from({ length: cores }, (_, core) => tasks.filter((_task, index) => index % cores === core));
  const results = (await Promise.all(shares.map((share) => generateTogether(share)))).flat();
  // Nx shows a batch's own output, and a task's only when it comes from the cache.
  for (const [, { terminalOutput }] of results) process.stdout.write(terminalOutput);
  return Object.fromEntries(results);
}
