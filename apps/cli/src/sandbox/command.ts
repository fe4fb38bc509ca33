import { InvalidArgumentError, Option, type Command } from "commander";
import { parseDuration, timeoutOption } from "../duration.ts";
import { family } from "../family-option.ts";
import { watchForInterruption } from "../interruption.ts";
import { repeatable, withExamples } from "../output/options.ts";
import type { SandboxCommandOptions } from "./run.ts";

/** Node's timers go no further than about 24 days. */
const LONGEST_MS = 576 * 3_600_000;

export function delay(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined || ms > LONGEST_MS)
    throw new InvalidArgumentError("Give a duration up to 576h, such as 30s or 2m.");
  return ms;
}

function interval(text: string): number {
  if (delay(text) < 1000) throw new InvalidArgumentError("Give a duration of at least 1s.");
  return delay(text);
}

function port(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a port up to 65535.");
  return Number(text);
}

export function register(hawser: Command): void {
  const command = hawser
    .command("sandbox")
    .summary("run manifests against a local Kubernetes API server and an AWS stand-in")
    .description(
      "Starts etcd, kube-apiserver, an AWS stand-in and the providers on loopback, applies the manifests and waits " +
        "until they are Ready. On a terminal it then stays until Ctrl-C. It needs no AWS account. Other " +
        "providers' objects get stand-ins, and `hawser sandboxctl` steers it from another shell.",
    )
    .argument("[paths...]", "YAML or JSON files, folders of them, or - for standard input (default: Hawser's examples)")
    .addOption(timeoutOption("how long the resources get to turn Ready", "5m"))
    .option("--strict", "make nothing up: what the manifests lack, or cannot turn Ready here, is an error")
    .option("--keep-running", "stay until stopped, even when stdout is not a terminal")
    .addOption(
      new Option("--detach", "return once the wait is over, and leave the sandbox running").conflicts([
        "keepRunning",
        "logs",
      ]),
    )
    .option(
      "--family <name>",
      "in a sandbox that stays, start only this provider and those that the manifests need; may be repeated",
      repeatable(family),
    )
    // Not --env-file, which Node takes for its own wherever it stands.
    .option("--write-env <file>", "once the wait is over, write the shell lines that point a shell at the sandbox")
    .option("--logs", "print the providers' logs on stderr")
    .option("--log-dir <folder>", "write each provider's log to <folder>/<provider>.log")
    .option("--metrics-port <port>", "serve /metrics/<provider> on this loopback port (default: a free one)", port)
    .option(
      "--provider-arg <flag>",
      "a flag for every provider, as in --provider-arg=--poll=2s; may be repeated",
      repeatable(String),
    )
    .option(
      "--slow <duration>",
      "how long each create, change and delete takes in AWS (default: a second or two)",
      delay,
    )
    .option("--latency <duration>", "how long AWS takes to answer each call", delay)
    .option("--maintenance-every <duration>", "run a maintenance window this often (default: never)", interval)
    .action(async (paths: string[], options: SandboxCommandOptions) => {
      const { runSandbox } = await import("./run.ts");
      await runSandbox(paths, options, watchForInterruption());
    });
  withExamples(command, {
    "Bring Hawser's examples to Ready": "hawser sandbox",
    "Try your own manifests": "hawser sandbox manifests/ --timeout 2m",
    "Try what a Composition makes": "crossplane render xr.yaml composition.yaml functions.yaml | hawser sandbox -",
    "Watch every pass against a slow AWS": "hawser sandbox db.yaml --slow 1m --logs --provider-arg=--debug",
    "Use it from a script": "hawser sandbox manifests/ --detach --write-env sandbox.env && . ./sandbox.env",
  });
}
