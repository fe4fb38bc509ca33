import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { projectRoot } from "@hawser/catalog";

/** Runs the built command, with `input` on its standard input. */
export async function runHawser(args: string[], input = "", cwd = projectRoot()) {
  const child = spawn(process.execPath, [join(projectRoot(), "apps/cli/dist/hawser.mjs"), ...args], { cwd });
  // It may refuse the input before it has read it all.
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}
