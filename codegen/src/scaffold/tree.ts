import { join } from "node:path";
import type { Tree } from "nx/src/generators/tree";
import { format, getFileInfo, resolveConfig } from "prettier";
import { ROOT } from "../paths.ts";

export type { Tree };

export function readText(tree: Tree, path: string): string {
  const text = tree.read(path, "utf8");
  if (text === null) throw new Error(`${path} is missing.`);
  return text;
}

/** Writes a file as `npm run lint` wants it. */
export async function writeFormatted(tree: Tree, path: string, text: string): Promise<void> {
  const filepath = join(ROOT, path);
  const { ignored } = await getFileInfo(filepath, { ignorePath: join(ROOT, ".prettierignore") });
  tree.write(path, ignored ? text : await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

export async function addDependency(tree: Tree, folder: string, name: string, version: string): Promise<void> {
  const path = `${folder}/package.json`;
  const manifest = JSON.parse(readText(tree, path)) as { dependencies?: Record<string, string> };
  const entries = Object.entries({ [name]: version, ...manifest.dependencies });
  manifest.dependencies = Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  await writeFormatted(tree, path, JSON.stringify(manifest, null, 2));
}

/** Puts `line` in order among the lines that match `like`. */
export function withLine(text: string, like: RegExp, line: string): string {
  const lines = text.split("\n");
  const last = lines.findLastIndex((each) => like.test(each));
  if (last < 0) throw new Error(`Found no place for the line ${line}`);
  const next = lines.findIndex((each) => like.test(each) && each > line);
  return lines.toSpliced(next < 0 ? last + 1 : next, 0, line).join("\n");
}
