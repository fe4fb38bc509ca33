/** `npm run package` and `npm run push`, against a registry on loopback. */
import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { FAMILIES, projectRoot, ProviderBuilds } from "@hawser/catalog";
import {
  buildPackages,
  type BuiltPackage,
  crane,
  type LoopbackRegistry,
  pullImage,
  pushPackages,
  runImage,
  startRegistry,
} from "@hawser/packaging";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";

const temp = makeTempFolder("packages-test");
const output = join(temp.path, "scratch");
const services = FAMILIES.filter((family) => family !== "config");
let server: LoopbackRegistry;
let registry: string;
let pushed: BuiltPackage[];

async function npmRun(script: string, args: string[], env = {}) {
  const line = ["run", "--silent", "--ignore-scripts", script, "--", ...args];
  return promisify(execFile)("npm", line, { cwd: projectRoot(), env: { ...process.env, ...env } });
}

const blob = (layout: string, { digest }) => join(layout, "blobs", ...digest.split(":"));
const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const manifestOf = ({ layout }) => readJson(blob(layout, readJson(join(layout, "index.json")).manifests[0]));
const remote = async (what: string, reference: string) => JSON.parse(await crane([what, reference]));

/** As Crossplane finds it: under this exact name, in the one annotated layer. */
function packageFileOf(built: BuiltPackage) {
  const annotated = manifestOf(built).layers.filter(
    ({ annotations }) => annotations?.["io.crossplane.xpkg"] === "base",
  );
  expect(annotated).toHaveLength(1);
  const tar = (flags: string) =>
    execFileSync("tar", [flags, blob(built.layout, annotated[0])], { encoding: "utf8", maxBuffer: 1e8 });
  expect(tar("-tzf")).toBe("package.yaml\n");
  const [, meta, ...crds] = tar("-xzOf").split(/^---\n/m);
  return { meta: parseAllDocuments(meta!)[0]!.toJS(), crds: crds.map((text) => JSON.parse(text)) };
}

beforeAll(async () => {
  server = await startRegistry();
  registry = `${server.host}/platform`;
  const args = ["--registry", registry, "--version", "1.2.3", "--folder", join(temp.path, "first"), "--output", "json"];
  pushed = JSON.parse((await npmRun("push", args)).stdout);
}, 900_000);
afterAll(() => Promise.all([server.stop(), temp.remove()]));

describe("one push", () => {
  test("publishes the config package first, and each flavour of a family in its own repository", async () => {
    const names = ["config", ...services.flatMap((family) => [family, `${family}-beside-upstream`])];
    expect(pushed.map(({ reference }) => reference)).toEqual(
      names.map((name) => `${registry}/provider-hawser-${name}:v1.2.3`),
    );
    for (const { reference, digest } of pushed) expect(await crane(["digest", reference])).toBe(digest);
    expect(await crane(["validate", "--remote", pushed[1]!.reference])).toMatch(/^PASS/);
  });

  test("leaves layouts of at most 60 MiB that all start with the same layer", () => {
    for (const { layout, family, flavour } of pushed) {
      expect(layout).toBe(
        join(temp.path, `first/provider-${family}/dist/image${flavour === "standalone" ? "" : "-beside-upstream"}`),
      );
      const blobs = join(layout, "blobs/sha256");
      expect(readdirSync(blobs).reduce((sum, name) => sum + statSync(join(blobs, name)).size, 0)).toBeLessThan(
        60 * 2 ** 20,
      );
    }
    expect(new Set(pushed.map((built) => manifestOf(built).layers[0].digest)).size).toBe(1);
  });

  test("gives each package its CRDs, safe-start, the family label, and only a dependency that was pushed", () => {
    const builds = new ProviderBuilds();
    const config = { provider: `${registry}/provider-hawser-config`, version: ">=v1.2.3" };
    for (const built of pushed) {
      const { meta, crds } = packageFileOf(built);
      expect(meta).toMatchObject({
        apiVersion: "meta.pkg.crossplane.io/v1",
        kind: "Provider",
        metadata: { labels: { "pkg.crossplane.io/provider-family": "provider-family-aws" } },
        spec: { capabilities: ["SafeStart"] },
      });
      expect(meta.spec.dependsOn).toEqual(
        built.family !== "config" && built.flavour === "standalone" ? [config] : undefined,
      );
      expect(crds).toEqual(builds.crds(built.family));
    }
  });
});

test("a build from other folders, with its own download, umask and time zone, has the same digests", async () => {
  const apps = join(temp.path, "elsewhere");
  cpSync(join(projectRoot(), "apps/provider-mq/dist"), join(apps, "provider-mq/dist"), {
    recursive: true,
    filter: (path) => !/[/\\]dist[/\\]image/.test(path),
  });
  const env = { ...process.env, HAWSER_CACHE_DIR: join(temp.path, "a much longer path for another cache") };
  const [umask, zone] = [process.umask(0o077), process.env.TZ];
  process.env.TZ = "Pacific/Chatham";
  try {
    const again = await buildPackages({
      registry,
      version: "1.2.3",
      families: ["mq"],
      builds: new ProviderBuilds(apps),
      output,
      env,
    });
    const first = pushed.filter(({ family }) => family === "mq");
    expect(again.map(({ digest }) => digest)).toEqual(first.map(({ digest }) => digest));
  } finally {
    process.umask(umask);
    if (zone === undefined) delete process.env.TZ;
    else process.env.TZ = zone;
  }
}, 900_000);

test("a build for no registry depends on a name that nobody can own, and a push does not reuse it", async () => {
  const { stdout, stderr } = await npmRun("package", ["--family", "mq", "--folder", output, "-o", "json"]);
  expect(packageFileOf(JSON.parse(stdout)[0]).meta.spec.dependsOn[0].provider).toMatch(/^registry\.invalid\//);
  expect(stderr).toContain("npm run push");

  const [built] = await pushPackages({ registry: `${server.host}/other`, families: ["mq"], output });
  expect(packageFileOf(built!).meta.spec.dependsOn[0].provider).toBe(`${server.host}/other/provider-hawser-config`);
});

describe("a changed provider", () => {
  function buildsWith(bundle: Buffer | string) {
    const dist = join(temp.path, "changed/provider-config/dist");
    mkdirSync(join(dist, "crds"), { recursive: true });
    writeFileSync(join(dist, "provider.mjs"), bundle);
    return { builds: new ProviderBuilds(join(temp.path, "changed")), families: ["config"], output };
  }

  test("moves a published tag only with --overwrite", async () => {
    const target = { registry: `${server.host}/moving` };
    const [first] = await pushPackages({ ...target, ...buildsWith("1") });
    await pushPackages({ ...target, ...buildsWith("1") });
    await expect(pushPackages({ ...target, ...buildsWith("2") })).rejects.toThrow("already holds another build");
    expect(await crane(["digest", first!.reference])).toBe(first!.digest);
    await pushPackages({ ...target, ...buildsWith("2"), overwrite: true });
    expect(await crane(["digest", first!.reference])).not.toBe(first!.digest);
  });

  test("fails the build once it is over 60 MiB", async () => {
    await expect(buildPackages(buildsWith(randomBytes(23 * 2 ** 20)))).rejects.toThrow(/over the limit of 60 MiB/);
  });
});

describe("another base image", () => {
  const options = () => ({ registry: `${server.host}/rebased`, families: ["config"], output });
  const base = () => `${server.host}/bases/node`;

  // Hawser's own image holds Node, so it can stand in. The arm64 one is a label only, and is never run.
  beforeAll(async () => {
    const from = pushed[0]!.reference;
    await crane(["mutate", from, "--env", "FROM_BASE=yes", "--cmd", "unwanted", "--tag", `${base()}:amd64`]);
    await crane(["mutate", from, "--set-platform", "linux/arm64", "--tag", `${base()}:arm64`]);
    await crane(["index", "append", "-m", `${base()}:amd64`, "-m", `${base()}:arm64`, "--tag", `${base()}:both`]);
  });

  test("keeps its layers and variables, and runs the provider with its Node", async () => {
    const [built] = await pushPackages({ ...options(), version: "1.0.0", base: { image: `${base()}:amd64` } });
    const digests = ({ layers }) => layers.map(({ digest }) => digest);
    expect(digests(manifestOf(built!)).slice(0, -2)).toEqual(digests(await remote("manifest", `${base()}:amd64`)));
    expect(packageFileOf(built!).meta.kind).toBe("Provider");

    const image = await pullImage(built!.reference);
    expect(image.config.Env).toContain("FROM_BASE=yes");
    expect(image.config.Cmd).toBeUndefined();
    expect(await (await runImage(image, { args: ["--help"] })).exited).toEqual({ code: 0, signal: null });
    await image.remove();
  });

  test("with both architectures makes an index, each platform on its own base", async () => {
    const [built] = await pushPackages({
      ...options(),
      version: "2.0.0",
      architectures: ["arm64", "amd64"],
      base: { image: `${base()}:both`, node: "/opt/node" },
    });
    const { manifests } = await remote("manifest", built!.reference);
    expect(manifests.map(({ platform }) => `${platform.os}/${platform.architecture}`)).toEqual([
      "linux/amd64",
      "linux/arm64",
    ]);
    const { architecture, config } = JSON.parse(await crane(["config", "--platform=linux/arm64", built!.reference]));
    expect([architecture, config.Entrypoint[0]]).toEqual(["arm64", "/opt/node"]);
    expect(config.Env).not.toContain("FROM_BASE=yes");
  });

  test("is refused when it is for another processor, or missing", async () => {
    const on = (tag: string) => buildPackages({ ...options(), base: { image: `${base()}:${tag}` } });
    await expect(on("arm64")).rejects.toThrow("is for linux/arm64, not linux/amd64");
    await expect(on("absent")).rejects.toThrow(/crane pull failed: .*MANIFEST_UNKNOWN/);
  });
});

test("a registry that refuses the push ends the command with its reason, and no stack trace", async () => {
  const refusing = createServer((_request, response) => {
    response.writeHead(401).end(JSON.stringify({ errors: [{ code: "UNAUTHORIZED", message: "log in first" }] }));
  });
  await once(refusing.listen(0, "127.0.0.1"), "listening");
  const target = `127.0.0.1:${(refusing.address() as AddressInfo).port}/platform`;
  const args = ["--registry", target, "--family", "config", "--folder", output];
  const { code, stderr } = await npmRun("push", args).catch((error: unknown) => error as any);
  refusing.close();
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: crane .*log in first/m);
  expect(stderr).not.toMatch(/^\s+at /m);
});
