import type { Command } from "commander";
import { withAwsOptions, withClusterOptions } from "../aws/options.ts";
import { familyNames } from "../catalogue.ts";
import { listOf, outputOption, withExamples } from "../output/options.ts";
import type { OrphansOptions } from "./run.ts";

export function register(hawser: Command): void {
  const command = hawser
    .command("orphans")
    .summary("list resources that have lost their object")
    .description(
      "Lists the resources in AWS that carry Crossplane's tags, or sit under a parent that the cluster manages, " +
        "and have no object in the cluster. It only reads, and never deletes.",
    )
    .argument("[families...]", `any of ${familyNames.join(", ")} (default: all that the cluster serves)`)
    .option("--region <regions>", "where to look; may be repeated (default: yours, and each object's)", listOf)
    .option("--kind <kinds>", "only these kinds; may be repeated", listOf)
    .option("--detailed-exitcode", "exit with 2 if there are orphans")
    .addOption(outputOption())
    .action(async (families: string[], options: OrphansOptions) => {
      const { runOrphans } = await import("./run.ts");
      await runOrphans(families, options);
    });
  withExamples(withAwsOptions(withClusterOptions(command)), {
    "Look wherever the cluster has resources": "hawser orphans",
    "Find leaked integrations in one region": "hawser orphans apigatewayv2 --kind Integration --region us-east-1",
    "Feed another tool": "hawser orphans ecs -o json | jq -r '.orphans[].id'",
  });
}
