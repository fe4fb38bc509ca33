import { Argument, type Command, Option } from "commander";
import { familyNames } from "../catalogue.ts";
import { namespaceOption } from "../install/options.ts";
import { withExamples } from "../output/options.ts";
import type { RbacOptions } from "./run.ts";

export function register(hawser: Command): void {
  const command = hawser
    .command("rbac")
    .summary("print the roles that let providers read the kinds that they refer to")
    .description(
      "Crossplane lets a provider read only the kinds of its own provider family. This prints a read-only role and " +
        "its binding for what each family refers to. `hawser install --beside-upstream` prints the same rules itself.",
    )
    .addArgument(new Argument("<families...>", "the providers that refer").choices(familyNames))
    .option("--preflight", "print instead the role, unbound, that `hawser preflight` needs for each family")
    .addOption(namespaceOption())
    .addOption(new Option("-o, --output <format>", "the format").choices(["yaml", "json"]).default("yaml"))
    .action(async (families: string[], options: RbacOptions) => {
      await (await import("./run.ts")).runRbac(families, options);
    });
  withExamples(command, {
    "Let rds refer to another provider's subnets": "hawser rbac rds | kubectl apply -f -",
    "A role for checking a switch": "hawser rbac rds --preflight",
  });
}
