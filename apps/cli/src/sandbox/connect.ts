/** How another shell reaches the sandbox. */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import type { Family } from "@hawser/catalog";
import { standInEnvironment, type Sandbox } from "@hawser/sandbox";
import { shellWord } from "../terminal.ts";
import { SANDBOX_VARIABLE } from "./control/protocol.ts";

export const exportLine = (name: string, value: string): string => `export ${name}=${shellWord(value)}`;

function awsLines({ aws }: Sandbox): string[] {
  const { env } = process;
  // An endpoint for one service would win over the stand-in's.
  const overriding = Object.keys(env).filter((name) =>
    /^AWS_(ENDPOINT_URL_\w+|IGNORE_CONFIGURED_ENDPOINT_URLS)$/.test(name),
  );
  const exceptions = [env.no_proxy ?? env.NO_PROXY, "127.0.0.1"].filter(Boolean).join();
  const proxied = Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name));
  const variables = {
    ...standInEnvironment(aws.endpoint),
    AWS_REGION: "us-east-1",
    AWS_DEFAULT_REGION: "us-east-1",
    ...(proxied && { NO_PROXY: exceptions, no_proxy: exceptions }),
  };
  return [
    ["unset AWS_PROFILE AWS_SESSION_TOKEN", ...overriding].join(" "),
    ...Object.entries(variables).map(([name, value]) => exportLine(name, value)),
  ];
}

/** For `eval` or `source`. */
export function environmentScript(sandbox: Sandbox, controlFolder: string, metricsOrigin: string): string {
  return [
    exportLine(SANDBOX_VARIABLE, controlFolder),
    exportLine("HAWSER_METRICS_URL", `${metricsOrigin}/metrics`),
    exportLine("KUBECTL", sandbox.servers.kubectl),
    exportLine("KUBECONFIG", sandbox.controlPlane.kubeconfigPath),
    ...awsLines(sandbox),
    "",
  ].join("\n");
}

/** With the flag's value forgotten, the path is that of a manifest, which must not be lost. */
export function emptyEnvironmentFile(path: string): void {
  const holdsText = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;
  if (holdsText && !readFileSync(path, "utf8").startsWith(`export ${SANDBOX_VARIABLE}=`)) {
    throw new Error(`${path} exists, and no sandbox wrote it`);
  }
  writeFileSync(path, "");
}

export function instructions(sandbox: Sandbox, families: readonly Family[], metricsOrigin: string): string {
  const { controlPlane, servers, aws } = sandbox;
  return `
In another shell, point kubectl at the sandbox:

  ${exportLine("KUBECONFIG", controlPlane.kubeconfigPath)}
  ${shellWord(servers.kubectl)} get managed

or an AWS client at the stand-in:

  ${awsLines(sandbox).join("\n  ")}
  aws rds describe-db-instances --endpoint-url ${aws.endpoint}

or steer the sandbox:

  eval "$(hawser sandboxctl env)"     # sets all of the above
  hawser sandboxctl logs rds --follow # start with --provider-arg=--debug to see every pass
  hawser sandboxctl metrics rds       # also at ${metricsOrigin}/metrics/rds
  hawser sandboxctl slow 2m           # each create, change and delete takes this long; "off" ends it
  hawser sandboxctl latency 3s        # each call to AWS takes this long
  hawser sandboxctl maintenance       # AWS applies what waits for a maintenance window

The providers are ${families.join(", ")}.
`;
}
