import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { describeExit, ProcessError, startProcess } from "./process.ts";

/** A conda environment in the user's cache folder. */
export interface CondaEnvironment {
  /** A plural noun, for its folder and for messages. */
  name: string;
  /** Pinned, as `name==version`. */
  packages: string[];
  /** About how much disk it takes. */
  size: string;
  /** The paths of the programs that it must hold. */
  programs(prefix: string): string[];
}

export interface InstallOptions {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
  /** Where PATH and the cache folder are read from. Default: our environment. */
  env?: NodeJS.ProcessEnv;
}

const installers = ["micromamba", "mamba", "conda"];
const completeMarker = ".hawser-complete";

export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  if (env.HAWSER_CACHE_DIR) return resolve(env.HAWSER_CACHE_DIR);
  // The XDG specification says to ignore a relative path.
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return join(env.XDG_CACHE_HOME, "hawser");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "hawser");
}

/** Resolves to the environment's folder, and installs it from conda-forge on first use. */
export async function ensureEnvironment(wanted: CondaEnvironment, options: InstallOptions = {}): Promise<string> {
  if (process.platform === "win32") throw new Error("The sandbox needs Linux or macOS. On Windows, run it in WSL.");
  const cache = cacheFolder(options.env);
  const pins = createHash("sha256").update(wanted.packages.join()).digest("hex").slice(0, 8);
  const prefix = join(cache, `${wanted.name}-${pins}`);
  if (isComplete(wanted, prefix)) return prefix;

  const installer = findInstaller(wanted, options.env ?? process.env);
  await mkdir(cache, { recursive: true }).catch((cause: unknown) => {
    throw new Error(`Cannot create the cache folder ${cache}. Set HAWSER_CACHE_DIR to a writable folder.`, { cause });
  });
  const lockLost = new AbortController();
  const release = await waitForLock(wanted, prefix, options, (error) => lockLost.abort(error));
  try {
    const signal = AbortSignal.any([lockLost.signal, ...(options.signal ? [options.signal] : [])]);
    if (!isComplete(wanted, prefix)) await install(wanted, installer, prefix, { ...options, signal });
  } finally {
    if (!lockLost.signal.aborted) await release();
  }
  return prefix;
}

function missingPrograms(wanted: CondaEnvironment, prefix: string): string[] {
  return wanted.programs(prefix).filter((path) => !isProgram(path));
}

function isComplete(wanted: CondaEnvironment, prefix: string): boolean {
  return existsSync(join(prefix, completeMarker)) && missingPrograms(wanted, prefix).length === 0;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findInstaller(wanted: CondaEnvironment, env: NodeJS.ProcessEnv): string {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const onPath = installers.flatMap((name) => folders.map((folder) => join(folder, name)));
  // Their shell set-up often leaves only a function, and the program's path in one of these variables.
  const found = [...onPath, env.MAMBA_EXE, env.CONDA_EXE].find((path) => path !== undefined && isProgram(path));
  if (found !== undefined) return found;
  throw new Error(
    `Hawser installs its ${wanted.name} from conda-forge, but none of micromamba, mamba or conda is on ` +
      "PATH.\nGet micromamba, a single file, with `brew install micromamba` or from\n" +
      "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html and run this again.",
  );
}

/** The holder refreshes the lock as it works, so the lock of a killed installer soon goes stale. */
async function waitForLock(
  wanted: CondaEnvironment,
  prefix: string,
  { onProgress, signal }: InstallOptions,
  onCompromised: (error: Error) => void,
): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await lockfile.lock(prefix, { realpath: false, stale: 30_000, update: 2_000, onCompromised });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (attempt === 0) onProgress?.(`Waiting for another process that is installing the ${wanted.name}`);
    await sleep(250, undefined, { signal });
  }
}

/** A conda environment cannot be moved, so it is built in place and trusted only once the marker is written. */
async function install(
  wanted: CondaEnvironment,
  installer: string,
  prefix: string,
  options: InstallOptions,
): Promise<void> {
  const { onProgress, signal, env } = options;
  onProgress?.(`Installing ${wanted.packages.join(", ").replaceAll("==", " ")} from conda-forge`);
  onProgress?.(`This happens once, and takes about ${wanted.size} in ${prefix}`);
  await rm(prefix, { recursive: true, force: true });

  const source = ["--override-channels", "--channel", "conda-forge"];
  const running = await startProcess({
    name: installer,
    command: installer,
    args: ["create", "--yes", "--prefix", prefix, ...source, ...wanted.packages],
    env,
    signal,
  });
  const started = Date.now();
  const heartbeat = setInterval(() => {
    const lastLine = /[^\r\n]*$/.exec(running.output().trimEnd().slice(-200))?.[0] ?? "";
    const seconds = Math.round((Date.now() - started) / 1000);
    onProgress?.(`Installing (${seconds} s) ${lastLine.replace(/\s+/g, " ").trim()}`.trimEnd());
  }, 5_000);
  const interrupt = (): void => void running.kill();
  signal?.addEventListener("abort", interrupt);
  const exit = await running.exited;
  signal?.removeEventListener("abort", interrupt);
  clearInterval(heartbeat);

  signal?.throwIfAborted();
  if (exit.code !== 0) {
    throw new ProcessError(
      `Could not install the ${wanted.name}: ${installer} ${describeExit(exit)}`,
      running.output(),
    );
  }
  const missing = missingPrograms(wanted, prefix);
  if (missing.length > 0)
    throw new ProcessError(`${installer} did not install ${missing.join(", ")}`, running.output());
  await writeFile(join(prefix, completeMarker), `${wanted.packages.join("\n")}\n`);
  onProgress?.(`Installed the ${wanted.name}`);
}
