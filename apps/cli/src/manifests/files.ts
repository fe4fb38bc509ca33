import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Problem } from "./manifest.ts";

export const STANDARD_INPUT = "-";

const manifestName = /\.(ya?ml|json)$/i;
const skippedName = /^(\..*|node_modules|kustomization\.ya?ml)$/;

/** The named files, and the YAML and JSON files at any depth in the named folders, each once. */
export function findManifestFiles(paths: readonly string[]): { files: string[]; problems: Problem[] } {
  const files: string[] = [];
  const problems: Problem[] = [];
  const seen = new Set<string>();

  function visit(path: string, named: boolean): void {
    const wanted = named || manifestName.test(path);
    try {
      const stats = statSync(path);
      // A pipe has no real path.
      const identity = stats.isFile() || stats.isDirectory() ? realpathSync(path) : path;
      if (seen.has(identity) || !(wanted || stats.isDirectory())) return;
      seen.add(identity);
      if (!stats.isDirectory()) {
        files.push(path);
        return;
      }
      const names = readdirSync(path).filter((name) => !skippedName.test(name));
      for (const name of names.sort()) visit(join(path, name), false);
    } catch (error) {
      // A dangling link matters only if it is named like a manifest.
      if (wanted || (error as NodeJS.ErrnoException).code !== "ENOENT") problems.push(unreadable(path, error));
    }
  }

  for (const path of new Set(paths)) {
    if (path === STANDARD_INPUT) files.push(path);
    else visit(path, true);
  }
  return { files, problems };
}

export function unreadable(file: string, error: unknown): Problem {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return { file, message: getSystemErrorMap().get(errno)?.[1] ?? message };
}
