/** The options that plan, import and orphans have in common. */
import { type Command, InvalidArgumentError } from "commander";

export interface AwsOptions {
  profile?: string;
  endpointUrl?: string;
}

export interface ClusterOptions {
  kubeconfig?: string;
  context?: string;
}

function url(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("Give a URL that starts with http:// or https://.");
}

export function namespaceName(text: string): string {
  if (/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(text)) return text;
  throw new InvalidArgumentError("A namespace has up to 63 lower-case letters, digits and hyphens.");
}

export function withAwsOptions(command: Command): Command {
  return command
    .option("--profile <name>", "the AWS profile to use (default: as for the AWS CLI)")
    .option("--endpoint-url <url>", "send every AWS call here (default: as for the AWS CLI)", url);
}

export function withClusterOptions(command: Command): Command {
  return command
    .option("--kubeconfig <file>", "the cluster's kubeconfig (default: as for kubectl)")
    .option("--context <name>", "the kubeconfig's context to use");
}
