/** The SBOMs of `npm run push`, read by CycloneDX's validator, syft and oras. */
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { Version } from "@cyclonedx/cyclonedx-library/Spec";
import { JsonStrictValidator } from "@cyclonedx/cyclonedx-library/Validation";
import { projectRoot } from "@hawser/catalog";
import { ensureEnvironment, makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import {
  buildPackages,
  type BuiltPackage,
  crane,
  type LoopbackRegistry,
  pullImage,
  pushPackages,
  startRegistry,
} from "../index.ts";

const temp = makeTempFolder("sbom-test");
const env = { ...process.env, SYFT_CHECK_FOR_APP_UPDATE: "false", XDG_CACHE_HOME: temp.path };
const run = (command: string, args: string[], options = {}) =>
  promisify(execFile)(command, args, { cwd: projectRoot(), maxBuffer: 1e8, ...options });
let server: LoopbackRegistry;
let tool: (name: string, ...args: string[]) => Promise<string>;
let pushed: BuiltPackage[];
let said: string;

const textOf = ({ sbom }: BuiltPackage) => readFileSync(sbom, "utf8");
const componentsOf = (built: BuiltPackage): any[] => JSON.parse(textOf(built)).components;
const flawsOf = (built: BuiltPackage) => new JsonStrictValidator(Version.v1dot6).validate(textOf(built));
const releases = (found: any[], type: string) =>
  found
    .filter(({ purl }) => purl?.startsWith(`pkg:${type}/`))
    .map(({ name, version }) => `${name} ${version}`)
    .sort();

beforeAll(async () => {
  const programs = (prefix: string) => ["syft", "oras"].map((name) => join(prefix, "bin", name));
  const prefix = await ensureEnvironment({
    name: "sbom-tools",
    packages: ["syft==1.44.0", "oras==1.2.3"],
    size: "100 MB",
    programs,
  });
  tool = async (name, ...args) => (await run(join(prefix, "bin", name), args, { env })).stdout;
  server = await startRegistry();
  const flags = ["--registry", `${server.host}/platform`, "--version", "1.2.3", "--family", "config", "mq"];
  const result = await run("npm", [
    "run",
    "--silent",
    "--ignore-scripts",
    "push",
    "--",
    ...flags,
    "--folder",
    temp.path,
    "-o",
    "json",
  ]);
  [pushed, said] = [JSON.parse(result.stdout), result.stderr];
}, 900_000);
afterAll(() => Promise.all([server.stop(), temp.remove()]));

test("each package has a valid SBOM that names its digest, and that syft reads whole", async () => {
  expect(pushed).toHaveLength(3);
  for (const built of pushed) {
    expect(await flawsOf(built)).toBeNull();
    expect(JSON.parse(textOf(built)).metadata.component).toMatchObject({ type: "container", version: built.digest });
  }
  const { artifacts } = JSON.parse(await tool("syft", "convert", pushed[1]!.sbom, "-o", "syft-json"));
  for (const type of ["npm", "conda"])
    expect(releases(artifacts, type)).toEqual(releases(componentsOf(pushed[1]!), type));
});

test("it lists the conda packages that syft finds in the image, and the npm packages that were bundled", async () => {
  const [config, mq] = pushed.map(componentsOf) as [any[], any[]];
  const image = await pullImage(pushed[1]!.reference);
  onTestFinished(() => image.remove());
  const scan = await tool(
    "syft",
    "scan",
    `dir:${image.root}`,
    "--override-default-catalogers",
    "conda-meta-cataloger",
    "-o",
    "syft-json",
  );
  expect(releases(mq, "conda")).toEqual(
    JSON.parse(scan)
      .artifacts.map(({ name, version }) => `${name} ${version}`)
      .sort(),
  );
  expect(mq.find(({ name }) => name === "nodejs").cpe).toMatch(/^cpe:2\.3:a:nodejs:node\.js:24\./);

  // The notices come another way, from the packages' declared dependencies, and so hold more.
  const notices = readFileSync(join(image.root, "hawser/THIRD-PARTY-NOTICES"), "utf8");
  expect(releases(mq, "npm").filter((release) => !notices.includes(`======== ${release}\n`))).toEqual([]);
  const has = (components: any[]) =>
    ["@aws-sdk/client-mq", "@aws-sdk/client-rds", "commander", "hpagent"].filter((name) =>
      components.some((one) => one.name === name),
    );
  expect([has(config), has(mq)]).toEqual([["commander"], ["@aws-sdk/client-mq", "commander"]]);
  expect(notices).toContain("======== hpagent ");
});

test("oras finds it by the package's tag, and pulls the same bytes", async () => {
  for (const built of pushed) {
    const { manifests } = JSON.parse(
      await tool(
        "oras",
        "discover",
        "--plain-http",
        "--format",
        "json",
        "--artifact-type",
        "application/vnd.cyclonedx+json",
        built.reference,
      ),
    );
    expect(manifests).toHaveLength(1);
    const folder = join(temp.path, built.digest.slice(-12));
    await tool("oras", "pull", "--plain-http", "--output", folder, manifests[0].reference);
    expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([textOf(built)]);
  }
});

test("a second push makes the same SBOM, and attaches no second one", async () => {
  const [first] = pushed as [BuiltPackage];
  const [again] = await pushPackages({
    registry: first.registry,
    version: "1.2.3",
    families: ["config"],
    output: join(temp.path, "again"),
  });
  expect(textOf(again!)).toBe(textOf(first));
  expect(
    JSON.parse(await tool("oras", "discover", "--plain-http", "--format", "json", first.reference)).manifests,
  ).toHaveLength(1);
});

test("the push ends with a command that installs what it pushed, on that architecture", async () => {
  const line = said.trimEnd().split("\n").at(-1)!;
  expect(line).toBe(`hawser install mq --registry ${server.host}/platform --tag v1.2.3 --arch amd64`);
  const { stdout } = await run(process.execPath, ["apps/cli/dist/hawser.mjs", ...line.split(" ").slice(1)]);
  for (const { reference } of pushed.slice(0, 2)) expect(stdout).toContain(reference);
  expect(stdout).toContain("kubernetes.io/arch");
});

test("on another base, it names that image by digest and says that it is incomplete; a faulty Node is warned of", async () => {
  const image = `${server.host}/bases/node:24`;
  await crane(["mutate", pushed[0]!.reference, "--env", "NODE_VERSION=24.17.0", "--tag", image]);
  const messages: string[] = [];
  const onProgress = (message: string) => messages.push(message);
  const [built] = (await buildPackages({
    families: ["config"],
    base: { image },
    output: join(temp.path, "based"),
    onProgress,
  })) as [BuiltPackage];
  expect(await flawsOf(built)).toBeNull();
  expect(releases(componentsOf(built), "oci")).toEqual([`${server.host}/bases/node ${await crane(["digest", image])}`]);
  expect(JSON.parse(textOf(built)).compositions).toMatchObject([{ aggregate: "incomplete" }]);
  expect(messages).toContainEqual(expect.stringMatching(/^warning: .* Node 24\.17\.0, .*IPv6/));
});

test("a registry that refuses artifacts still gets the package, with a warning", async () => {
  const older = createServer((incoming, response) => {
    void buffer(incoming).then((body) => {
      const { method, headers, url = "" } = incoming;
      if (url.includes("/manifests/") && body.includes("artifactType")) response.writeHead(400).end("unknown artifact");
      else
        request(`http://${server.host}${url}`, { method, headers }, (reply) =>
          reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
        ).end(body);
    });
  });
  await once(older.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void older.close());
  const messages: string[] = [];
  const [built] = await pushPackages({
    registry: `127.0.0.1:${(older.address() as AddressInfo).port}/older`,
    families: ["config"],
    output: join(temp.path, "older"),
    onProgress: (message) => messages.push(message),
  });
  expect(await crane(["digest", built!.reference])).toBe(built!.digest);
  expect(messages.at(-1)).toMatch(/^warning: its SBOM was not published.*unknown artifact/s);
});
