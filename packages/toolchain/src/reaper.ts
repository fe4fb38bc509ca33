import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";

// No handler of ours runs after SIGKILL, but the kernel closes our pipes however we die. So a small shell, in a
// session of its own, reads what we hold from a pipe and cleans up when that pipe ends.
// Lines: "+<id>" holds a process group, "-<id>" lets it go, "/<path>" holds a folder.
const reaperScript = `
groups=
while IFS= read -r line; do
  case $line in
    +*) groups="$groups \${line#+}" ;;
    -*) kept=; for id in $groups; do [ "-$id" = "$line" ] || kept="$kept $id"; done; groups=$kept ;;
    /*) set -- "$@" "$line" ;;
  esac
done
for id in $groups; do kill -s KILL -- "-$id"; done
rm -rf -- "$@" || { sleep 1; rm -rf -- "$@"; }`;

let pipe: Writable | undefined;

/** The write end of the reaper's pipe. The reaper starts on first use and never keeps this process alive. */
export function reaperPipe(): Writable {
  if (pipe) return pipe;
  const reaper = spawn("/bin/sh", ["-c", reaperScript, "hawser-reaper"], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  reaper.once("exit", () => (pipe = undefined));
  reaper.unref();
  if (reaper.stdin instanceof Socket) reaper.stdin.unref();
  pipe = reaper.stdin.on("error", () => (pipe = undefined));
  return pipe;
}

/**
 * Arguments for /bin/sh that run a command under the reaper, whose pipe must be descriptor 3. The child enrols itself
 * before it becomes the command, so there is no moment at which our death would leave it unknown.
 */
export function enrolledCommand(command: string, args: readonly string[]): string[] {
  return ["-c", 'echo "+$$" >&3; exec "$@" 3>&-', "hawser", command, ...args];
}

/** Call when a process group has ended: its id may be given to a stranger. */
export function releaseGroup(id: number): void {
  pipe?.write(`-${id}\n`);
}

export interface TempFolder {
  readonly path: string;
  remove(): Promise<void>;
}

/** A private folder that goes away with this process, if `remove` has not been called by then. */
export function makeTempFolder(label: string): TempFolder {
  const prefix = join(resolve(tmpdir()), `hawser-${label}-`);
  // The reaper reads lines, and would take the first half of such a path for a folder to remove.
  if (prefix.includes("\n")) throw new Error("The path of the temp folder has a line break in it. Set TMPDIR.");
  const reaper = reaperPipe();
  const path = mkdtempSync(prefix);
  reaper.write(`${path}\n`);
  return { path, remove: () => rm(path, { recursive: true, force: true, maxRetries: 3 }) };
}
