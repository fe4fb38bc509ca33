/** Someone at a shell, with one tenant's AWS keys and the sandbox's kubeconfig. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { projectRoot } from "@hawser/catalog";
import { standInEnvironment } from "@hawser/sandbox";
import { expect } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { SECRET_ACCESS_KEY, type Tenant } from "./tenant.ts";

export const HAWSER = join(projectRoot(), "apps/cli/dist/hawser.mjs");

/** Whether there is any depends on how fast the machine is. */
const PROGRESS = /^(Planning|Moving|Looking for orphans|Comparing with AWS|Reading [\w -]+): \d+ .*\n/gm;

export async function run(command: string, args: string[], env: NodeJS.ProcessEnv, input = "") {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, HOME: devNull, ...env } });
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: code as number, stdout, stderr: stderr.replace(PROGRESS, "") };
}

export const asYaml = (objects: unknown[]) =>
  objects.map((object) => stringify(object, { version: "1.1" })).join("---\n");

/** As kubectl reads it, which is by YAML 1.1. */
export const fromYaml = (yaml: string): any[] =>
  parseAllDocuments(yaml, { version: "1.1" }).map((document) => document.toJS());

/** Runs the built command, and fails the test if AWS sees a write meanwhile. So the tenant must be at rest. */
export async function hawser(tenant: Tenant, args: string[], { input = [] as unknown[] | string, env = {} } = {}) {
  const writes = tenant.writes.length;
  const environment = {
    ...standInEnvironment(tenant.world.aws.endpoint),
    AWS_ACCESS_KEY_ID: `AKID${tenant.account}`,
    AWS_SECRET_ACCESS_KEY: SECRET_ACCESS_KEY,
    AWS_REGION: "us-east-1",
    KUBECONFIG: tenant.world.sandbox.controlPlane.kubeconfigPath,
    ...env,
  };
  const result = await run(
    process.execPath,
    [HAWSER, ...args],
    environment,
    typeof input === "string" ? input : asYaml(input),
  );
  expect(tenant.writes.slice(writes), "writes to AWS").toEqual([]);
  expect(result.stderr).not.toMatch(/^\s+at /m);
  return result;
}

export function manifest(type: string, name: string, forProvider: object, spec: object = {}): any {
  const [family, version, kind] = type.split("/");
  return {
    apiVersion: `${family}.aws.upbound.io/${version}`,
    kind,
    metadata: { name },
    spec: { forProvider: { region: "us-east-1", ...forProvider }, ...spec },
  };
}
