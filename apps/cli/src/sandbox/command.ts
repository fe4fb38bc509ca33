import { InvalidArgumentError, Option, type Command } from "commander";
import { parseDuration } from "../duration.ts";
import { watchForInterruption } from "../interruption.ts";
import { withExamples } from "../output/options.ts";
import type { SandboxCommandOptions } from "./run.ts";

function timeout(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined || ms <= 0) throw new InvalidArgumentError("Give a duration above zero, such as 90, 90s or 5m.");
  return ms;
}

export function register(hawser: Command): void {
  const command = hawser
    .command("sandbox")
    .summary("run manifests against a local Kubernetes API server and an AWS stand-in")
    .description(
      "Starts etcd, kube-apiserver, an AWS stand-in and the providers on loopback, applies the manifests and waits " +
        "until they are Ready. On a terminal it then stays until Ctrl-C. It needs no AWS account.",
    )
    .argument("[paths...]", "YAML or JSON files, folders of them, or - for standard input (default: Hawser's examples)")
    .addOption(
      new Option("--timeout <duration>", "how long the resources get to turn Ready, such as 90s or 5m")
        .argParser(timeout)
        .default(300_000, "5m"),
    )
    .action(async (paths: string[], options: SandboxCommandOptions) => {
      const { runSandbox } = await import("./run.ts");
      await runSandbox(paths, options, watchForInterruption());
    });
  withExamples(command, {
    "Bring Hawser's examples to Ready": "hawser sandbox",
    "Try your own manifests": "hawser sandbox manifests/ --timeout 2m",
  });
}
