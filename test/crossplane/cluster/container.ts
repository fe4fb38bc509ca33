/** One run of a pod's container: its image under bubblewrap, in a network namespace of its own. */
import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { containerArguments, type PulledImage } from "@hawser/packaging";
import { type Exit, startProcess } from "@hawser/toolchain";
import { settings } from "../settings.ts";
import type { Admin } from "./admin.ts";
import { containerOf, environmentOf, expand, mountsOf } from "./pod-spec.ts";

export interface NodeSite {
  admin: Admin;
  pull(image: string): Promise<PulledImage>;
  folder: string;
  apiServerPort: number;
  /** All that a pod can reach: each port of its 127.0.0.1, and the Unix socket that it leads to. */
  outbound: { port: number; path: string }[];
  log(name: string, text: string): void;
}

export interface Container {
  readonly exited: Promise<Exit>;
  socketOf(port: number): string;
  /** SIGTERM, and SIGKILL after the pod's grace period. */
  terminate(): Promise<Exit>;
  kill(): Promise<unknown>;
}

function listenedPorts({ ports = [], startupProbe, readinessProbe, livenessProbe }): number[] {
  const probed = [startupProbe, readinessProbe, livenessProbe].map((probe) => probe?.httpGet?.port);
  const all = [...ports.map(({ containerPort }) => containerPort), ...probed];
  return [...new Set(all.filter((port) => typeof port === "number"))];
}

export async function startContainer(site: NodeSite, pod): Promise<Container> {
  const spec = containerOf(pod);
  const folder = join(site.folder, pod.metadata.uid.slice(0, 8));
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);

  const image = await site.pull(spec.image);
  const env = environmentOf(pod, {
    HOSTNAME: pod.metadata.name,
    KUBERNETES_SERVICE_HOST: "127.0.0.1",
    KUBERNETES_SERVICE_PORT: String(site.apiServerPort),
  });
  const [command, parameters] = [spec.command, spec.args].map((parts) => parts?.map((part) => expand(part, env)));
  const mounts = await mountsOf(site.admin, pod, join(folder, "volumes"));
  const args = await containerArguments(image, { command, args: parameters, env, mounts }, folder);

  const socketOf = (port: number) => join(folder, `${port}.sock`);
  const inbound = listenedPorts(spec).map((port) => ({ port, path: socketOf(port) }));
  const infoFile = join(folder, "info.json");
  const network = { inbound, outbound: site.outbound, infoFile, bwrap: settings.bwrap, args };
  const firstPid = async (): Promise<number> => JSON.parse(await readFile(infoFile, "utf8"))["child-pid"];
  const running = await startProcess({
    name: `pod ${pod.metadata.name}`,
    command: settings.bwrap,
    args: [
      ...["--dev-bind", "/", "/", "--unshare-net"],
      ...[process.execPath, join(import.meta.dirname, "pod-network.mjs"), JSON.stringify(network)],
    ],
    env: {},
    ready: async () => (await firstPid()) > 0,
    onOutput: (text) => site.log(pod.metadata.name, text),
  });
  const pid = await firstPid();
  return {
    exited: running.exited,
    socketOf,
    kill: () => running.kill(),
    terminate() {
      // To the container's first process alone: bubblewrap would end at once, and take it along.
      process.kill(pid, "SIGTERM");
      const force = setTimeout(() => void running.kill(), pod.spec.terminationGracePeriodSeconds * 1000);
      return running.exited.finally(() => clearTimeout(force));
    },
  };
}
