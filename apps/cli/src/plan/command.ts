import type { Command } from "commander";
import { namespaceName, withAwsOptions, withClusterOptions } from "../aws/options.ts";
import { outputOption, withExamples } from "../output/options.ts";
import type { PlanOptions } from "./run.ts";

export function register(hawser: Command): void {
  const command = hawser
    .command("plan")
    .summary("show what applying manifests would do in AWS")
    .description(
      "Shows, field by field, what the providers would create, change or refuse if the manifests were applied. " +
        "It only reads. Without --cluster, each object is planned as if the cluster did not have it yet.",
    )
    .argument("<paths...>", "YAML or JSON files, folders of them, or - for standard input")
    .option("--cluster", "also read stored objects, Secrets and the targets of references from the cluster")
    .option("-n, --namespace <name>", "the namespace of objects that name none", namespaceName, "default")
    .option("--detailed-exitcode", "exit with 2 if anything would change")
    .option("--default-tags <tags>", "the providers' flag of that name, if they run with it")
    .option("--ignore-tags <keys>", "the providers' flag of that name, if they run with it")
    .option("--skip-default-tags", "the providers' flag of that name, if they run with it")
    .addOption(outputOption())
    .action(async (paths: string[], options: PlanOptions) => {
      const { runPlan } = await import("./run.ts");
      await runPlan(paths, options);
    });
  withExamples(withAwsOptions(withClusterOptions(command)), {
    "Compare manifests with AWS": "hawser plan manifests/",
    "Preview an edit to objects that are already applied": "hawser plan --cluster database.yaml",
    "Fail a CI job with 2 on any change": "kustomize build . | hawser plan --cluster --detailed-exitcode -",
  });
}
