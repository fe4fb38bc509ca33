import { execFile } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { type Exit, makeTempFolder, type ProcessOptions, type RunningProcess, startProcess } from "@hawser/toolchain";
import { crane } from "./oci/crane.ts";
import { HOST_ARCHITECTURE, type ImageConfig } from "./oci/types.ts";
import { RUN_AS } from "./runtime/node-layer.ts";
import { ensureTool } from "./tools.ts";

export interface PulledImage {
  readonly reference: string;
  /** The folder of its flattened file system. */
  readonly root: string;
  readonly config: NonNullable<ImageConfig["config"]>;
  remove(): Promise<void>;
}

export interface ServiceAccount {
  /** The API server's URL. */
  server: string;
  /** Its certificate authority, as PEM. */
  ca: string;
  token: string;
  namespace: string;
}

export interface Container {
  /** Replaces the image's entrypoint, like a pod's `command`. */
  command?: readonly string[];
  args?: readonly string[];
  /** Added to the image's own. Nothing is inherited. */
  env?: Record<string, string>;
  /** By path in the container, a file or folder of ours to show there, read-only. */
  mounts?: Record<string, string>;
  /** Mounted and announced as the kubelet does it. */
  serviceAccount?: ServiceAccount;
}

export type ContainerOptions = Container & Omit<ProcessOptions, "name" | "command" | "args" | "env" | "cwd">;

/** Pulls an image for this processor and unpacks it in a temp folder. */
export async function pullImage(reference: string): Promise<PulledImage> {
  const platform = `--platform=linux/${HOST_ARCHITECTURE}`;
  const temp = makeTempFolder("image");
  const [root, flattened] = [join(temp.path, "root"), join(temp.path, "root.tar")];
  const { config = {} } = JSON.parse(await crane(["config", platform, reference])) as ImageConfig;
  await crane(["export", platform, reference, flattened]);
  await mkdir(root);
  await promisify(execFile)("tar", ["-xpf", flattened, "-C", root]);
  await rm(flattened);
  return { reference, root, config, remove: () => temp.remove() };
}

/**
 * Bubblewrap's arguments for running an image as a pod would: process 1, uid 2000, no capabilities and a read-only
 * root. The network is left shared. What the kubelet would mount is written to `podFolder`.
 */
export async function containerArguments(
  image: PulledImage,
  container: Container,
  podFolder: string,
): Promise<string[]> {
  const { command, args, env, mounts, serviceAccount } = container;
  const { Entrypoint, Cmd, Env = [], WorkingDir = "/" } = image.config;
  const kubelet = await kubeletsShare(podFolder, serviceAccount);
  const variables = [...Env.map((entry) => entry.split(/=(.*)/s, 2)), ...Object.entries({ ...kubelet.env, ...env })];
  return [
    ...["--unshare-user", "--uid", String(RUN_AS), "--gid", String(RUN_AS), "--cap-drop", "ALL"],
    ...["--unshare-pid", "--as-pid-1", "--unshare-ipc", "--die-with-parent"],
    ...(await mountArguments(image.root, { ...kubelet.mounts, ...mounts })),
    ...["--chdir", WorkingDir, "--clearenv", ...variables.flatMap((pair) => ["--setenv", ...pair])],
    "--",
    ...(command ?? Entrypoint ?? []),
    ...(args ?? (command ? [] : (Cmd ?? []))),
  ];
}

/** Starts the container. `stop` sends SIGTERM to its process 1 alone, and resolves to that one's exit code. */
export async function runImage(image: PulledImage, options: ContainerOptions = {}): Promise<RunningProcess> {
  const { command, args, env, mounts, serviceAccount, ...processOptions } = options;
  const temp = makeTempFolder("pod");
  let stopping = false;
  const running = await startProcess({
    ...processOptions,
    name: image.reference,
    command: await ensureTool("bwrap"),
    args: await containerArguments(image, options, temp.path),
    onCrash(error) {
      if (!stopping) processOptions.onCrash?.(error);
    },
  });
  void running.exited.then(() => temp.remove());
  return {
    ...running,
    stop(graceMs = 30_000): Promise<Exit> {
      stopping = true;
      const force = setTimeout(() => void running.kill(), graceMs);
      terminateChildOf(running.pid);
      return running.exited.finally(() => clearTimeout(force));
    },
  };
}

/** The files and variables that every pod gets. */
async function kubeletsShare(
  folder: string,
  account: ServiceAccount | undefined,
): Promise<{ mounts: Record<string, string>; env: Record<string, string> }> {
  const hosts = join(folder, "hosts");
  await writeFile(hosts, "127.0.0.1 localhost\n");
  if (!account) return { mounts: { "/etc/hosts": hosts }, env: {} };

  const secrets = join(folder, "serviceaccount");
  await mkdir(secrets);
  const files = { token: account.token, "ca.crt": account.ca, namespace: account.namespace };
  for (const [name, content] of Object.entries(files)) await writeFile(join(secrets, name), content);
  const { hostname, port } = new URL(account.server);
  return {
    mounts: { "/etc/hosts": hosts, "/var/run/secrets/kubernetes.io/serviceaccount": secrets },
    env: { KUBERNETES_SERVICE_HOST: hostname.replace(/[[\]]/g, ""), KUBERNETES_SERVICE_PORT: port || "443" },
  };
}

/** Bubblewrap cannot make mount points in a read-only root, so they are made first, as a container runtime does. */
async function mountArguments(root: string, mounts: Record<string, string>): Promise<string[]> {
  for (const folder of ["proc", "dev"]) await mkdir(join(root, folder), { recursive: true });
  for (const [target, source] of Object.entries(mounts)) {
    const point = join(root, target);
    const isFolder = statSync(source).isDirectory();
    await mkdir(isFolder ? point : dirname(point), { recursive: true });
    if (!isFolder && !existsSync(point)) await writeFile(point, "");
  }
  const binds = Object.entries(mounts).flatMap(([target, source]) => ["--ro-bind", source, target]);
  return ["--ro-bind", root, "/", "--proc", "/proc", "--dev", "/dev", ...binds];
}

/** Bubblewrap passes no signal on. Its only child is the container's process 1. */
function terminateChildOf(pid: number): void {
  try {
    const child = Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
    if (child > 0) process.kill(child, "SIGTERM");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT" && code !== "ESRCH") throw error;
  }
}
