// Hawser as a user gets it: installed into an empty folder, with no checkout and no node_modules beside it.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { FAMILIES, projectRoot } from "@hawser/catalog";
import { instantTiming, type Sandbox, standInEnvironment, startSandbox } from "@hawser/sandbox";
import { until } from "@hawser/testkit";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const temp = makeTempFolder("install");
let sandbox: Sandbox | undefined;
afterAll(async () => {
  await sandbox?.stop();
  await temp.remove();
});

// What `npm run` adds would let the child find this checkout's tools.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(config_local|package|life)/.test(name))),
  PATH: process.env
    .PATH!.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
};

/** A cluster and an AWS, with one API in both, for the commands that read them. */
beforeAll(async () => {
  sandbox = await startSandbox({ families: ["apigatewayv2", "config"], aws: { timing: instantTiming } });
  Object.assign(env, standInEnvironment(sandbox.aws.endpoint), {
    AWS_REGION: "us-east-1",
    KUBECONFIG: sandbox.controlPlane.kubeconfigPath,
  });
  const spec = { forProvider: { region: "us-east-1", name: "shop", protocolType: "HTTP" } };
  await sandbox.apply<any>([
    { apiVersion: "apigatewayv2.aws.upbound.io/v1beta2", kind: "API", metadata: { name: "shop" }, spec },
  ]);
  await until("the API to exist", () => sandbox!.aws.inventory().length > 0);
});

async function run(cwd, command, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

async function tarball() {
  const name = await run(projectRoot(), "npm", "pack", "--silent", "--pack-destination", temp.path);
  const path = join(temp.path, name.trim());
  // Three MiB for the command and the docs, and one for each provider.
  expect(statSync(path).size).toBeLessThan((3 + FAMILIES.length) * 2 ** 20);
  return path;
}

/** A repository of the working tree as it is now, committed or not. */
async function gitUrl() {
  const folder = join(temp.path, "repository");
  const files = await run(projectRoot(), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name !== "" && existsSync(join(projectRoot(), name)))) {
    cpSync(join(projectRoot(), file), join(folder, file));
  }
  await run(folder, "git", "init", "--quiet");
  await run(folder, "git", "add", "--all");
  await run(folder, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Snapshot");
  return `git+${pathToFileURL(folder).href}`;
}

describe.for([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
] as const)("installed from %s", ([, source]) => {
  const folder = join(temp.path, `from-${source.name}`);
  const examples = join(folder, "node_modules/hawser/examples");
  const hawser = (...args: string[]) => run(folder, join(folder, "node_modules/.bin/hawser"), ...args);

  beforeAll(async () => {
    mkdirSync(folder);
    await run(folder, "npm", "install", "--prefix", folder, "--no-audit", await source());
  });

  test("it brings no other package", () => {
    expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["hawser"]);
  });

  test("sandbox brings the scenarios to Ready", async () => {
    expect(await hawser("sandbox", "--timeout", "10m")).toMatch(/All \d+ managed resources are Ready and Synced/);
  });

  test("the commands that need no server work", async () => {
    expect(await hawser("validate", examples)).toMatch(/^\d+ objects: 0 errors/);
    expect(await hawser("convert", join(examples, "5-broker.yaml"), "-n", "default", "--new")).toContain(
      "mq.aws.m.upbound.io",
    );
    expect(await hawser("iam-policy", "apigatewayv2", "ecs", "--read-only")).toContain("ecs:ListServices");
    expect(await hawser("install", "rds", "--registry", "registry.example.com/platform")).toContain("kind: Provider");
  });

  test("a detached sandbox is steered from outside, and an object in it is moved", async () => {
    const settings = join(folder, "sandbox.env");
    await hawser(
      "sandbox",
      join(examples, "1-api-route.yaml"),
      "--detach",
      "--timeout",
      "10m",
      "--write-env",
      settings,
    );
    const inSandbox = (line: string) => run(folder, "sh", "-c", `. ./sandbox.env && node_modules/.bin/hawser ${line}`);
    try {
      expect(await inSandbox("move route/shop-orders --to-name orders --yes")).toContain("Moved 1 object.");
      expect(await inSandbox("sandboxctl metrics apigatewayv2")).toContain("hawser_aws_requests_total");
    } finally {
      await inSandbox("sandboxctl stop");
    }
  });

  test("the commands that read AWS work", async () => {
    const imported = await hawser("import", "apigatewayv2");
    expect(imported).toContain("name: shop");
    writeFileSync(join(folder, "imported.yaml"), imported);
    expect(await hawser("plan", "imported.yaml", "--detailed-exitcode", "-o", "json")).toContain('"shop"');
    expect(JSON.parse(await hawser("orphans", "apigatewayv2", "--detailed-exitcode", "-o", "json"))).toMatchObject({
      orphans: [],
    });
  });
});
