import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { SourceMap } from "node:module";
import { join, resolve } from "node:path";
import { type Family, projectRoot, ProviderBuilds } from "@hawser/catalog";
import { until } from "@hawser/testkit";
import { type Frame, type Place, summarise } from "./summary.ts";

const MIB = 2 ** 20;

/** Profiles one run of a provider, from outside. */
export class Profiler {
  readonly nodeFlags: string[];
  readonly #prefix: string;
  readonly #placeOf: (frame: Frame) => Place;

  constructor(folder: string, family: Family, label: number | string) {
    this.#prefix = resolve(folder, `${family}-${label}`);
    this.#placeOf = locator(family, `${this.#prefix}.mjs`);
    rmSync(`${this.#prefix}.heap.json`, { force: true });
    const agent = new URL("agent.mjs", import.meta.url);
    agent.searchParams.set("prefix", this.#prefix);
    this.nodeFlags = [`--import=${agent.href}`];
  }

  start(pid: number) {
    process.kill(pid, "SIGUSR2");
  }

  /** Resolves to a summary for the terminal. */
  async finish(pid: number) {
    process.kill(pid, "SIGUSR2");
    await until("the profile", () => existsSync(`${this.#prefix}.heap.json`));
    const read = (ending: string) => JSON.parse(readFileSync(`${this.#prefix}.${ending}`, "utf8"));
    const { spaces, ...usage } = read("heap.json");
    const mib = (bytes: number) => (bytes / MIB).toFixed(1);
    const sizes = Object.entries<number>(usage).map(([name, bytes]) => `${name} ${mib(bytes)}`);
    const used = spaces
      .filter((space) => space.space_size > 0)
      .map((space) => `${space.space_name} ${mib(space.space_used_size)}/${mib(space.space_size)}`);
    return [
      `\n${this.#prefix}.cpuprofile`,
      summarise(read("cpuprofile"), this.#placeOf),
      `Memory in MiB: ${sizes.join(", ")}`,
      `Heap spaces, used of held: ${used.join(", ")}\n`,
    ].join("\n");
  }
}

/** The bundle is minified, so it is made again with a source map, and must come out the same. */
function locator(family: Family, copy: string) {
  const bundle = new ProviderBuilds().bundle(family);
  const args = [...process.execArgv, join(projectRoot(), "tools/bundle.ts"), "src/main.ts", copy, "--sourcemap"];
  execFileSync(process.execPath, args, { cwd: join(bundle, "../..") });
  if (!readFileSync(copy).equals(readFileSync(bundle))) throw new Error(`${bundle} is stale. Run \`npm run build\`.`);
  const payload = JSON.parse(readFileSync(`${copy}.map`, "utf8"));
  const map = new SourceMap(payload);

  return ({ functionName, url, lineNumber, columnNumber }: Frame): Place => {
    const entry = url.endsWith("provider.mjs") ? map.findEntry(lineNumber, columnNumber) : {};
    if (!("originalSource" in entry)) return { file: url || functionName, label: `${functionName} ${url}` };
    const source = entry.originalSource as string;
    const line = entry.originalLine as number;
    // Some packages ship source maps without their sources.
    const text: string | null = payload.sourcesContent[payload.sources.indexOf(source)];
    const code = text?.split("\n", line + 1)[line] ?? functionName;
    const file = source.replace(/^.*(node_modules\/|(?=packages\/))/, "");
    return { file, label: `${file}:${line + 1}  ${code.trim().slice(0, 60)}` };
  };
}
