/** The committed surfaces, one for each provider. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compareSurfaces } from "./compare.ts";
import { explain } from "./explain.ts";
import type { Surface } from "./surface.ts";
import { parseSurface, printSurface } from "./text.ts";

export interface Verdict {
  /** New kinds, versions, fields and keys, and changes that hurt nobody. */
  additions: string[];
  breaks: string[];
}

const fileOf = (provider: string): string => `schemas/${provider}/surface.txt`;

export function judge(provider: string, released: Surface, current: Surface, defined?: string[]): Verdict {
  const differences = compareSurfaces(released, current);
  const lines = (breaking: boolean): string[] =>
    explain(
      provider,
      differences.filter(({ breaks }) => (breaks !== undefined) === breaking),
      released,
      defined,
    );
  return { additions: lines(false), breaks: lines(true) };
}

/** Empty for a provider that has never been recorded. */
export function readReleased(root: string, provider: string): Surface {
  const file = join(root, fileOf(provider));
  return existsSync(file) ? parseSurface(readFileSync(file, "utf8"), fileOf(provider)) : {};
}

export const recordedProviders = (root: string): string[] =>
  readdirSync(join(root, "schemas")).filter((provider) => existsSync(join(root, fileOf(provider))));

/** The surfaces of the last commit. Outside a git checkout there are none. */
function readCommitted(root: string): [string, Surface][] {
  const git = (...args: string[]): string => {
    const { status, stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
    return status === 0 ? stdout : "";
  };
  const files = git("ls-tree", "-r", "--name-only", "HEAD", "schemas");
  return [...files.matchAll(/^schemas\/(.+)\/surface\.txt$/gm)].map(([file, provider = ""]) => [
    provider,
    parseSurface(git("show", `HEAD:./${file}`), `HEAD:${file}`),
  ]);
}

/**
 * The files that record the current surfaces: none while anything is broken. The last commit counts too, so that
 * deleting or trimming a file first does not get a break recorded.
 */
export function record(root: string, current: Record<string, Surface>): Verdict & { files: Map<string, string> } {
  const providers = [...new Set([...Object.keys(current), ...recordedProviders(root)])];
  const against = ([provider, released]: [string, Surface]): Verdict =>
    judge(provider, released, current[provider] ?? {});
  const onDisk = providers.map((provider) => against([provider, readReleased(root, provider)]));
  const breaks = [...new Set([...onDisk, ...readCommitted(root).map(against)].flatMap((each) => each.breaks))];
  const files = Object.entries(current).map(
    ([provider, surface]) => [fileOf(provider), printSurface(surface)] as const,
  );
  return {
    additions: onDisk.flatMap((each) => each.additions),
    breaks,
    files: new Map(breaks.length > 0 ? [] : files),
  };
}
