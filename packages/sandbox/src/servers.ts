import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { describeExit, ProcessError, startProcess } from "./process.ts";

/** Absolute paths of the programs that a sandbox runs. */
export interface Servers {
  etcd: string;
  kubeApiserver: string;
  kubeControllerManager: string;
  kubectl: string;
  motoServer: string;
}

export interface EnsureServersOptions {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
  /** Where PATH and the cache folder are read from. Default: our environment. */
  env?: NodeJS.ProcessEnv;
}

const pinnedPackages = ["kubernetes-server==1.34.3", "kubernetes-client==1.34.3", "etcd==3.4.16", "moto==5.1.22"];
const installers = ["micromamba", "mamba", "conda"];
const completeMarker = ".hawser-complete";

export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  if (env.HAWSER_CACHE_DIR) return resolve(env.HAWSER_CACHE_DIR);
  // The XDG specification says to ignore a relative path.
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return join(env.XDG_CACHE_HOME, "hawser");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "hawser");
}

/** Finds the pinned servers in the user's cache folder, and installs them there on first use. */
export async function ensureServers(options: EnsureServersOptions = {}): Promise<Servers> {
  if (process.platform === "win32") throw new Error("The sandbox needs Linux or macOS. On Windows, run it in WSL.");
  const cache = cacheFolder(options.env);
  const pins = createHash("sha256").update(pinnedPackages.join()).digest("hex").slice(0, 8);
  const prefix = join(cache, `servers-${pins}`);
  if (isComplete(prefix)) return serversIn(prefix);

  const installer = findInstaller(options.env ?? process.env);
  await mkdir(cache, { recursive: true }).catch((cause: unknown) => {
    throw new Error(`Cannot create the cache folder ${cache}. Set HAWSER_CACHE_DIR to a writable folder.`, { cause });
  });
  const lockLost = new AbortController();
  const release = await waitForLock(prefix, options, (error) => lockLost.abort(error));
  try {
    const signal = AbortSignal.any([lockLost.signal, ...(options.signal ? [options.signal] : [])]);
    if (!isComplete(prefix)) await install(installer, prefix, { ...options, signal });
  } finally {
    if (!lockLost.signal.aborted) await release();
  }
  return serversIn(prefix);
}

function serversIn(prefix: string): Servers {
  const bin = join(prefix, "bin");
  return {
    etcd: join(bin, "etcd"),
    kubeApiserver: join(bin, "kube-apiserver"),
    kubeControllerManager: join(bin, "kube-controller-manager"),
    kubectl: join(bin, "kubectl"),
    motoServer: join(bin, "moto_server"),
  };
}

function missingPrograms(prefix: string): string[] {
  return Object.values<string>({ ...serversIn(prefix) }).filter((path) => !isProgram(path));
}

function isComplete(prefix: string): boolean {
  return existsSync(join(prefix, completeMarker)) && missingPrograms(prefix).length === 0;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findInstaller(env: NodeJS.ProcessEnv): string {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const onPath = installers.flatMap((name) => folders.map((folder) => join(folder, name)));
  // Their shell set-up often leaves only a function, and the program's path in one of these variables.
  const found = [...onPath, env.MAMBA_EXE, env.CONDA_EXE].find((path) => path !== undefined && isProgram(path));
  if (found !== undefined) return found;
  throw new Error(
    "The sandbox installs etcd, Kubernetes and moto from conda-forge, but none of micromamba, mamba or conda is on " +
      "PATH.\nGet micromamba, a single file, with `brew install micromamba` or from\n" +
      "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html and run this again.",
  );
}

/** The holder refreshes the lock as it works, so the lock of a killed installer soon goes stale. */
async function waitForLock(
  prefix: string,
  { onProgress, signal }: EnsureServersOptions,
  onCompromised: (error: Error) => void,
): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await lockfile.lock(prefix, { realpath: false, stale: 30_000, update: 2_000, onCompromised });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (attempt === 0) onProgress?.("Waiting for another process that is installing the servers");
    await sleep(250, undefined, { signal });
  }
}

/** A conda environment cannot be moved, so it is built in place and trusted only once the marker is written. */
async function install(installer: string, prefix: string, options: EnsureServersOptions): Promise<void> {
  const { onProgress, signal, env } = options;
  onProgress?.(`Installing ${pinnedPackages.join(", ").replaceAll("==", " ")} from conda-forge`);
  onProgress?.(`This happens once, and takes about 1.1 GB in ${prefix}`);
  await rm(prefix, { recursive: true, force: true });

  const source = ["--override-channels", "--channel", "conda-forge"];
  const running = await startProcess({
    name: installer,
    command: installer,
    args: ["create", "--yes", "--prefix", prefix, ...source, ...pinnedPackages],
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
    throw new ProcessError(`Could not install the servers: ${installer} ${describeExit(exit)}`, running.output());
  }
  const missing = missingPrograms(prefix);
  if (missing.length > 0)
    throw new ProcessError(`${installer} did not install ${missing.join(", ")}`, running.output());
  await writeFile(join(prefix, completeMarker), `${pinnedPackages.join("\n")}\n`);
  onProgress?.("Installed the servers");
}
