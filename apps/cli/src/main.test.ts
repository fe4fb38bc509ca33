import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureServers } from "@hawser/sandbox";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, test, vi } from "vitest";
import { writeFakeBuilds } from "../../../packages/sandbox/test/fake-builds.ts";
import { childrenOf, stillAlive } from "../../../packages/toolchain/test/processes.ts";

const temp = makeTempFolder("cli");
const bundle = join(temp.path, "apps/cli/dist/hawser.mjs");

// A package laid out as the build leaves it, with fake providers beside the real command.
beforeAll(async () => {
  writeFileSync(join(temp.path, "package.json"), JSON.stringify({ name: "hawser", version: "0.0.0" }));
  writeFakeBuilds(join(temp.path, "apps"));
  cpSync(join(import.meta.dirname, "../dist"), dirname(bundle), { recursive: true });
  await ensureServers();
});
afterAll(() => temp.remove());

/** Runs `hawser sandbox` on one Widget, with a temp folder of its own. */
function hawser(field, ...args: string[]) {
  const folder = mkdtempSync(join(temp.path, "run-"));
  const file = join(folder, "a.yaml");
  const spec = `spec:\n  forProvider:\n    region: us-east-1\n    ${field}\n`;
  writeFileSync(file, `apiVersion: mq.aws.upbound.io/v1beta1\nkind: Widget\nmetadata: {name: one}\n${spec}`);
  const env = { ...process.env, TMPDIR: folder };
  const child = spawn(process.execPath, [bundle, "sandbox", file, ...args], { env });
  const output = { stdout: "", stderr: "" };
  const started = new Set<number>();
  const noteChildren = () => childrenOf(child.pid!).map((pid) => started.add(pid));
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => ((output[stream] += text), noteChildren()));
  }
  const folders = () => readdirSync(folder).filter((name) => name.startsWith("hawser-"));
  const ended = once(child, "close").then(async ([code, signal]) => {
    const leftFolders = folders();
    // The reaper goes a moment after its parent.
    await vi.waitUntil(() => stillAlive([...started]).length === 0, { timeout: 30_000 });
    return { code, signal, ...output, leftFolders };
  });
  const starting = () => vi.waitUntil(() => folders().length > 0 && noteChildren().length > 2, { timeout: 60_000 });
  return { child, file, ended, starting };
}

test.concurrent("it prints plain changes and exits 0 once all is Ready", async ({ expect }) => {
  const result = await hawser("mood: Fine").ended;
  expect(result).toMatchObject({ code: 0, stderr: "", leftFolders: [] });
  expect(result.stdout).toContain("Starting the providers: mq, config\n");
  expect(result.stdout).toContain("mq/Widget one: synced=True ready=True external-name=id-one\n");
  expect(result.stdout).not.toContain("\x1b");
});

test.concurrent("a provider that exits is reported with its last lines, whatever the timeout", async ({ expect }) => {
  const result = await hawser("mood: Fatal", "--timeout", "1h").ended;
  expect(result).toMatchObject({ code: 1, leftFolders: [] });
  expect(result.stderr).toMatch(/^error: provider-mq exited with code 3[^]*out of widgets"}\n$/);
});

test("a misspelt field is reported before anything starts", async ({ expect }) => {
  const { file, ended } = hawser('"\\e[31mmod": Fine');
  expect(await ended).toMatchObject({
    code: 1,
    stdout: "",
    stderr: `${file}:7: Widget one: unknown field spec.forProvider.mod\n`,
  });
});

test.concurrent.for([
  ["SIGINT", { code: 130 }],
  ["SIGTERM", { code: 143 }],
  ["SIGHUP", { signal: "SIGHUP" }],
] as const)("%s during the start leaves nothing behind", async ([signal, exit], { expect }) => {
  const { child, ended, starting } = hawser("mood: Stuck");
  await starting();
  child.kill(signal);
  expect(await ended).toMatchObject({ ...exit, stderr: "", leftFolders: [] });
});

test.concurrent("a closed stdout leaves nothing behind", async ({ expect }) => {
  const { child, ended } = hawser("mood: Stuck");
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 141, stderr: "", leftFolders: [] });
});
