import type { Family } from "@hawser/catalog";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { FAMILIES, family } from "../family-option.ts";
import { repeatable, withExamples } from "../output/options.ts";
import { archOption } from "./architectures.ts";
import { namespaceOption, objectName, registryOption, tagOption } from "./options.ts";
import type { InstallRequest } from "./plan.ts";

type ByFamily = Partial<Record<Family, string>>;

interface Flags extends Pick<
  InstallRequest,
  "registry" | "besideUpstream" | "replace" | "add" | "namespace" | "roleArn"
> {
  tag: string;
  arch?: InstallRequest["architectures"];
  serviceAccount?: ByFamily;
  pullSecret?: string[];
  output: "yaml" | "json";
}

const REGISTRY = "--registry registry.example.com/platform";
const EXAMPLES = {
  "On a cluster with no AWS provider": `hawser install rds mq ${REGISTRY} | kubectl apply -f -`,
  "Switch upstream's rds in place, and keep its other providers": `hawser install rds ${REGISTRY} --beside-upstream --replace rds=upbound-provider-aws-rds`,
  "Add mq, which the cluster lacks, beside upstream's providers": `hawser install mq ${REGISTRY} --beside-upstream --add mq`,
};

export function register(hawser: Command): void {
  const command = hawser
    .command("install")
    .summary("print the manifests that install the providers in a Crossplane cluster")
    .description(
      "Prints the Providers, their runtime configs and, beside upstream's packages, the RBAC that Crossplane does " +
        "not grant. It contacts no cluster and no registry.",
    )
    .addArgument(new Argument("<families...>", "the providers to install").choices(FAMILIES))
    .addOption(registryOption().makeOptionMandatory())
    .addOption(tagOption(hawser))
    .addOption(archOption())
    .option("--beside-upstream", "use upstream's provider-family-aws in place of Hawser's config package")
    .option("--replace <family=provider>", "edit this existing Provider in place (repeatable)", byFamily)
    .option("--add <family>", "no Provider serves this family yet (repeatable)", repeatable(family))
    .addOption(namespaceOption())
    .option("--service-account <family=name>", "in place of provider-aws-<family> (repeatable)", byFamily)
    .option("--role-arn <arn>", "the IAM role of the service accounts, for IRSA", roleArn)
    .option(
      "--pull-secret <name>",
      "a Secret in that namespace with the registry's login (repeatable)",
      repeatable(objectName),
    )
    .addOption(new Option("-o, --output <format>", "the format").choices(["yaml", "json"]).default("yaml"))
    .action(async (families: Family[], { tag, arch, serviceAccount, pullSecret, output, ...flags }: Flags) => {
      const request = {
        ...flags,
        families,
        version: tag,
        architectures: arch,
        serviceAccounts: serviceAccount,
        pullSecrets: pullSecret,
      };
      await (await import("./run.ts")).printManifests(request, output);
    });
  withExamples(command, EXAMPLES).addHelpText(
    "after",
    "\nNever delete a Provider: that deletes its resources. docs/install.md has the steps to switch and roll back.",
  );
}

function byFamily(text: string, earlier: ByFamily = {}): ByFamily {
  const [key = "", name] = text.split(/=(.*)/s);
  if (name === undefined) throw new InvalidArgumentError("Give a family and a name, as in rds=provider-aws-rds.");
  if (family(key) in earlier) throw new InvalidArgumentError(`${key} is given twice.`);
  return { ...earlier, [key]: objectName(name) };
}

function roleArn(text: string): string {
  if (!/^arn:aws[a-z-]*:iam::\d{12}:role\/[!-~]+$/.test(text)) {
    throw new InvalidArgumentError("Give a role's ARN, such as arn:aws:iam::123456789012:role/crossplane.");
  }
  return text;
}
