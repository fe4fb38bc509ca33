#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@hawser/sandbox";
import { Command, InvalidArgumentError, Option } from "commander";
import { parseDuration } from "./duration.ts";
import { Interrupted, watchForInterruption } from "./interruption.ts";
import { ManifestError } from "./manifests/manifest.ts";
import { runSandbox, type SandboxCommandOptions } from "./sandbox/command.ts";
import { printable } from "./terminal.ts";

function timeout(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined || ms <= 0) throw new InvalidArgumentError("Give a duration above zero, such as 90, 90s or 5m.");
  return ms;
}

function program(): Command {
  const { version } = JSON.parse(readFileSync(join(projectRoot(), "package.json"), "utf8")) as { version: string };
  const hawser = new Command("hawser")
    .description("Crossplane providers for AWS that never lose hold of a resource")
    .version(version)
    .configureOutput({ outputError: (text, write) => write(printable(text)) });
  hawser
    .command("sandbox")
    .summary("run manifests against a local Kubernetes API server and an AWS stand-in")
    .description(
      "Starts etcd, kube-apiserver, an AWS stand-in and the providers on loopback, applies the manifests and waits " +
        "until they are Ready. On a terminal it then stays until Ctrl-C. It needs no AWS account.",
    )
    .argument("[paths...]", "YAML or JSON files, or folders of them (default: Hawser's examples)")
    .addOption(
      new Option("--timeout <duration>", "how long the resources get to turn Ready, such as 90s or 5m")
        .argParser(timeout)
        .default(300_000, "5m"),
    )
    .action((paths: string[], options: SandboxCommandOptions) => runSandbox(paths, options, watchForInterruption()));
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

try {
  await program().parseAsync();
} catch (error) {
  fail(error);
}
