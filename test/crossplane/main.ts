/** `npm run test:crossplane -- <crossplane binary> <folder of its CRDs> [options]`; see docs/crossplane.md. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { projectRoot } from "@hawser/catalog";
import { buildPackages, ensureTool } from "@hawser/packaging";
import { ensureServers } from "@hawser/sandbox";
import { makeTempFolder, startProcess } from "@hawser/toolchain";
import type { Settings } from "./settings.ts";

const SCENARIOS = readdirSync(join(import.meta.dirname, "scenarios")).map((file) => file.replace(/\.ts$/, ""));
const USAGE =
  "usage: npm run test:crossplane -- <crossplane binary> <folder of its CRDs> " +
  `[--function <OCI layout>] [--only ${SCENARIOS.join("|")}] [--keep-logs]`;

function refuse(why: string): never {
  console.error(`${why}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const options = {
    function: { type: "string" },
    only: { type: "string", multiple: true },
    "keep-logs": { type: "boolean" },
  } as const;
  try {
    return parseArgs({ allowPositionals: true, options });
  } catch (error) {
    refuse((error as Error).message);
  }
}

/** npm runs a script in the project's root, wherever the user stands. */
function existing(path: string, what: string, holding = "") {
  const absolute = resolve(process.env.INIT_CWD ?? "", path);
  if (!existsSync(join(absolute, holding))) refuse(`${path} is not ${what}.`);
  return absolute;
}

/** Whatever runs after these arguments has no network but a loopback of its own. */
const ISOLATED = ["--dev-bind", "/", "/", "--unshare-net"];

function versionOf(binary: string, bwrap: string) {
  let printed: string;
  try {
    printed = execFileSync(bwrap, [...ISOLATED, binary, "--version"], { encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    refuse(`Cannot run ${binary} under bubblewrap, which needs user namespaces: ${(error as Error).message}`);
  }
  const version = /^v\d+\.\d+\.\d+\S*/.exec(printed)?.[0];
  return version ?? refuse(`${binary} reports no version, so it would refuse every package.`);
}

const { values, positionals } = readArguments();
if (process.platform !== "linux") refuse("This suite needs Linux, for its namespaces.");
if (positionals.length !== 2) refuse("Give Crossplane's core binary and its CRDs.");
const binary = existing(positionals[0]!, "a file");
const crds = existing(positionals[1]!, "a folder of Crossplane's CRDs", "pkg.crossplane.io_providers.yaml");
const functionLayout = values.function && existing(values.function, "an OCI layout", "index.json");
const unknown = values.only?.find((name) => !SCENARIOS.includes(name));
if (unknown !== undefined) refuse(`There is no scenario ${unknown}.`);

// Everything that is downloaded must be in the cache before the network goes.
const onProgress = console.log;
const bwrap = await ensureTool("bwrap", { onProgress });
const version = versionOf(binary, bwrap);
const major = Number.parseInt(version.slice(1));
const canCompose = major < 2 || functionLayout !== undefined;
const noFunction = "Crossplane 2 has no built-in patch-and-transform, so the Compositions need --function.";
if (!canCompose && values.only?.includes("compositions")) refuse(noFunction);
const chosen = values.only ?? SCENARIOS.filter((name) => canCompose || name !== "compositions");
await ensureTool("crane", { onProgress });
const servers = await ensureServers({ onProgress });
const architecture = process.arch === "arm64" ? "arm64" : "amd64";
await buildPackages({ families: ["config"], architectures: [architecture], output: makeTempFolder("packages").path });

const logs = mkdtempSync(join(tmpdir(), "hawser-crossplane-logs-"));
const settings: Settings = { binary, crds, major, function: functionLayout, architecture, logs, servers, bwrap };
console.log(`Crossplane ${version}: ${chosen.join(", ")}. Logs are in ${logs}`);
const vitest = await startProcess({
  name: "vitest",
  command: bwrap,
  args: [
    ...ISOLATED,
    ...[process.execPath, join(projectRoot(), "node_modules", "vitest", "vitest.mjs"), "run"],
    ...["--config", join(import.meta.dirname, "vitest.config.ts"), ...chosen.map((name) => `scenarios/${name}.ts`)],
  ],
  cwd: projectRoot(),
  env: { ...process.env, HAWSER_CROSSPLANE: JSON.stringify(settings) },
  onOutput: (text) => process.stdout.write(text),
});
const { code } = await vitest.exited;
if (!canCompose && !values.only) console.log(`Not run: compositions. ${noFunction}`);
if (major < 2 && chosen.includes("compositions"))
  console.log("Not run: the steps with namespaced objects, which need Crossplane 2.");
if (code === 0 && !values["keep-logs"]) rmSync(logs, { recursive: true });
else console.log(`The logs are kept in ${logs}`);
process.exit(code ?? 1);
