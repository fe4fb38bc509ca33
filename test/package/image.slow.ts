/** The image as a pod runs it, for the processor of this machine. */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  type Container,
  ensureTool,
  HOST_ARCHITECTURE,
  pullImage,
  type PulledImage,
  pushPackages,
  runImage,
  startRegistry,
} from "@hawser/packaging";
import { NODE_ENVIRONMENT, NODE_FLAGS } from "@hawser/runtime";
import { ensureServers } from "@hawser/sandbox";
import { cacheFolder, makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, expect, test } from "vitest";

const temp = makeTempFolder("image-test");
let image: PulledImage;

beforeAll(async () => {
  const registry = await startRegistry();
  const options = { families: ["config"], output: temp.path, architectures: [HOST_ARCHITECTURE] };
  const [built] = await pushPackages({ ...options, registry: `${registry.host}/platform` });
  image = await pullImage(built!.reference);
  await Promise.all([registry.stop(), ensureServers()]);
}, 900_000);
afterAll(() => Promise.all([image.remove(), temp.remove()]));

async function run(container: Container) {
  const running = await runImage(image, container);
  return { ...(await running.exited), output: running.output() };
}

async function evaluate(expression: string) {
  const { output } = await run({ command: ["node", "-p", `JSON.stringify(${expression})`] });
  return JSON.parse(output);
}

/** Runs a script of this folder where only loopback exists, and resolves to the JSON that it prints. */
async function offline(script: string, ...args: string[]) {
  const isolation = [
    "--dev-bind",
    "/",
    "/",
    "--unshare-user",
    "--uid",
    "0",
    "--gid",
    "0",
    "--unshare-net",
    "--cap-add",
    "ALL",
  ];
  const command = [process.execPath, "--import", "tsx", join(import.meta.dirname, script), ...args];
  const { stdout } = await promisify(execFile)(await ensureTool("bwrap"), [
    ...isolation,
    "--die-with-parent",
    ...command,
  ]);
  return JSON.parse(stdout);
}

test("with what Crossplane's Deployment gives it, the pulled image reconciles a resource and stops on SIGTERM", async () => {
  const { calls, log, ...facts } = await offline("pod-scenario.ts");
  expect(facts).toEqual({
    subnets: ["subnet-0a1b2c3d", "subnet-1a2b3c4d"],
    usages: "private",
    probes: [200, 200],
    metrics: 200,
    converted: "rds.aws.upbound.io/v1beta3",
    exit: { code: 0, signal: null },
  });
  expect(calls.filter((name) => /^(Create|Delete)/.test(name))).toEqual(["CreateDBSubnetGroup", "DeleteDBSubnetGroup"]);
  const entries = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entries.filter(({ level }) => level === "error")).toEqual([]);
  expect(entries.at(-1).msg).toBe("Stopped");
}, 300_000);

test("Node 24 is process 1 under uid 2000, which has a name and can write nowhere", async () => {
  const write = `["/", "/tmp/", "/hawser/"].map((at) => { try { fs.writeFileSync(at + "x", "") } catch (e) { return e.code } })`;
  expect(image.config.User).toBe("2000:2000");
  expect(await evaluate(`[process.version, process.pid, os.userInfo(), ${write}]`)).toEqual([
    expect.stringMatching(/^v24\./),
    1,
    expect.objectContaining({ uid: 2000, gid: 2000, username: "hawser" }),
    ["EROFS", "EROFS", "EROFS"],
  ]);
});

test("Node gets the shared flags, and a runtime config's arguments go to the provider", async () => {
  expect(image.config.Entrypoint).toEqual(["/usr/bin/node", ...NODE_FLAGS, "/hawser/provider.mjs"]);
  for (const [name, value] of Object.entries(NODE_ENVIRONMENT)) expect(image.config.Env).toContain(`${name}=${value}`);
  expect(await run({ args: ["--help"] })).toMatchObject({ code: 0, output: expect.stringContaining("--poll") });
  expect(await run({ args: ["--poll=soon"] })).toMatchObject({ code: 2, output: expect.stringContaining("--poll") });
});

test("Node's own store and OpenSSL's both trust Amazon's root, and time zones are known", async () => {
  const trusts = `(store) => tls.getCACertificates(store).some((pem) => new crypto.X509Certificate(pem).subject.includes("Amazon Root CA 1"))`;
  const tokyo = `new Date(0).toLocaleTimeString("en-GB", { timeZone: "Asia/Tokyo" })`;
  expect(await evaluate(`[["default", "system"].map(${trusts}), ${tokyo}]`)).toEqual([[true, true], "09:00:00"]);
});

test("names resolve through /etc/hosts, and through the name server and search list of /etc/resolv.conf", async () => {
  expect(await offline("dns-scenario.ts", JSON.stringify(image))).toEqual(["127.0.0.1", "127.0.0.53"]);
});

test("OpenSSL's folder, which conda sets when it installs, is the image's and not this machine's", () => {
  const library = (name: string) => readFileSync(join(image.root, "usr/lib", name));
  expect(library("libcrypto.so.3").includes('OPENSSLDIR: "/usr/ssl"\0')).toBe(true);
  expect(readdirSync(join(image.root, "usr/lib")).filter((name) => library(name).includes(cacheFolder()))).toEqual([]);
});

test("it carries the licences of Hawser, of the bundled packages and of Node's layer", () => {
  const text = (path: string) => readFileSync(join(image.root, path), "utf8");
  expect(text("hawser/LICENSE")).toContain("Apache License");
  expect(text("hawser/THIRD-PARTY-NOTICES")).toMatch(/^=+ commander \S+\n\nLicence: MIT\n\n[^=]*Permission is hereby/m);
  expect(text("usr/share/licenses/LGPL-2.1-or-later")).toContain("GNU LESSER GENERAL PUBLIC LICENSE");
  const shipped = readdirSync(join(image.root, "usr/conda-meta")).map((file) =>
    JSON.parse(text(`usr/conda-meta/${file}`)),
  );
  const unlicensed = shipped.filter(({ name }) => !existsSync(join(image.root, "usr/share/licenses", name)));
  expect(unlicensed.map(({ name, license }) => [name, license])).toEqual([["libsqlite", "blessing"]]);
});
