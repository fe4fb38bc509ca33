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
