#!/usr/bin/env node
import { Command } from "commander";
import root from "../../../package.json" with { type: "json" };
import { commands } from "../generated/commands.ts";
import { Interrupted } from "./interruption.ts";
import { ManifestError } from "./manifests/manifest.ts";
import { printable } from "./terminal.ts";

function program(): Command {
  const hawser = new Command("hawser")
    .description(root.description)
    .version(root.version)
    .configureOutput({ outputError: (text, write) => write(printable(text)) });
  for (const register of commands) register(hawser);
  return hawser;
}

function fail(error: unknown): void {
  if (error instanceof Interrupted) {
    process.exitCode = error.exitCode;
    // Node's ordinary exit resets the terminal, and can abort when that has gone.
    if (error.signal === "SIGHUP") process.removeAllListeners("SIGHUP").kill(process.pid, "SIGHUP");
    return;
  }
  const message = error instanceof Error ? error.message : String(error);
  // Editors link "file:line:" only at the start of a line.
  process.stderr.write(`${error instanceof ManifestError ? "" : "error: "}${printable(message)}\n`);
  process.exitCode = 1;
}

// A command that must clean up first has a listener of its own.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (process.stdout.listenerCount("error") > 1) return;
  fail(error.code === "EPIPE" ? new Interrupted("SIGPIPE") : new Error(`Cannot write to stdout: ${error.message}`));
  process.exit();
});

try {
  await program().parseAsync();
} catch (error) {
  fail(error);
}
