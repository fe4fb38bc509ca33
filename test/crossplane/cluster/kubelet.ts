/**
 * Stands in for the scheduler and the kubelet. Kubernetes's own controllers make the pods of each Deployment, and
 * mark it Available from the readiness that is reported here.
 */
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WatchCache } from "@hawser/kube";
import { silentLog } from "@hawser/testkit";
import { type Container, type NodeSite, startContainer } from "./container.ts";
import { containerOf, portOf } from "./pod-spec.ts";
import { runProbes } from "./probes.ts";

const RESTART_DELAY_MS = 500;

interface Worker {
  pod: any;
  deleted: AbortController;
  container?: Container;
  ready: boolean;
  done?: Promise<void>;
}

/** A revision is named after its package object, with a digest at the end. */
const packageOf = (pod) => pod.metadata.labels["pkg.crossplane.io/revision"].replace(/-\w+$/, "");

/** Resolves to whether there was one. The worker lets go of it first, which tells this end from a crash. */
async function killContainer(worker: Worker) {
  const { container } = worker;
  worker.container = undefined;
  await container?.kill();
  return container !== undefined;
}

export class Kubelet {
  /** Each container that ended by itself, failed a probe, or did not end cleanly when asked. */
  faults: string[] = [];
  readonly #site: NodeSite;
  readonly #workers = new Map<string, Worker>();
  /** The packages whose containers are being kept down. */
  readonly #held = new Set<string>();
  #pods: WatchCache<any> | undefined;

  constructor(site: NodeSite) {
    this.#site = site;
  }

  async start() {
    const { admin } = this.#site;
    this.#pods = new WatchCache<any>(admin, await admin.resourceOf({ apiVersion: "v1", kind: "Pod" }), {
      log: silentLog,
      onChange: (previous, current) => {
        if (!previous) this.#admit(current);
        if (!current || current.metadata.deletionTimestamp) {
          this.#workers.get((current ?? previous).metadata.uid)?.deleted.abort();
        }
      },
    });
    this.#pods.start();
    await this.#pods.synced;
  }

  async stop() {
    this.#pods?.stop();
    const workers = [...this.#workers.values()];
    for (const { deleted } of workers) deleted.abort();
    await Promise.all(workers.map(killContainer));
    for (const { done } of workers) await done;
  }

  /** Where a Service with this selector sends a connection. */
  endpoint(selector: Record<string, string> = {}, port: string | number) {
    const selected = ({ metadata }) => Object.entries(selector).every(([key, value]) => metadata.labels[key] === value);
    const worker = [...this.#workers.values()].find(({ pod, ready }) => ready && selected(pod));
    return worker?.container && { path: worker.container.socketOf(portOf(worker.pod, port)) };
  }

  /** Kills the containers of a Provider with SIGKILL, and keeps them down until `revive`. Resolves to their number. */
  async kill(provider: string) {
    this.#held.add(provider);
    const workers = [...this.#workers.values()].filter(({ pod }) => packageOf(pod) === provider);
    return (await Promise.all(workers.map(killContainer))).filter(Boolean).length;
  }

  revive(provider: string) {
    this.#held.delete(provider);
  }

  #admit(pod) {
    const worker: Worker = { pod, deleted: new AbortController(), ready: false };
    this.#workers.set(pod.metadata.uid, worker);
    worker.done = this.#keepRunning(worker).finally(() => this.#workers.delete(pod.metadata.uid));
  }

  async #keepRunning(worker: Worker) {
    const { pod, deleted } = worker;
    const note = (error: unknown) => this.#site.log("kubelet", `${pod.metadata.name}: ${String(error)}\n`);
    await this.#site.admin.bind(pod, "stand-in").catch(note);
    while (!deleted.signal.aborted) {
      if (!this.#held.has(packageOf(pod))) await this.#runOnce(worker).catch(note);
      await sleep(RESTART_DELAY_MS);
    }
    await this.#site.admin.release(pod).catch(note);
  }

  async #runOnce(worker: Worker) {
    const { pod, deleted } = worker;
    const container = (worker.container = await startContainer(this.#site, pod));
    const fault = (what: string) => {
      if (worker.container === container) this.faults.push(`${pod.metadata.name} ${what}`);
    };
    const over = new AbortController();
    const { signal } = over;
    runProbes(containerOf(pod), {
      signal,
      socketOf: (port) => container.socketOf(portOf(pod, port)),
      onReadiness: (ready) => this.#report(worker, ready),
      onDead(reason) {
        fault(reason);
        void killContainer(worker);
      },
    }).catch((error: unknown) => signal.aborted || fault(`could not be probed: ${String(error)}`));

    const deletion = deleted.signal.aborted ? undefined : once(deleted.signal, "abort", { signal }).catch(() => {});
    const ended = await Promise.race([container.exited, deletion?.then(() => undefined)]);
    over.abort();
    const wasReady = worker.ready;
    worker.ready = false;
    if (ended) fault(`ended by itself: ${JSON.stringify(ended)}`);
    else {
      const exit = await container.terminate();
      if (wasReady && exit.code !== 0) fault(`did not end cleanly on SIGTERM: ${JSON.stringify(exit)}`);
    }
    worker.container = undefined;
    await this.#report(worker, false);
  }

  async #report(worker: Worker, ready: boolean) {
    worker.ready = ready;
    const condition = { type: "Ready", status: ready ? "True" : "False", lastTransitionTime: new Date().toISOString() };
    await this.#site.admin.patch(worker.pod, { status: { phase: "Running", conditions: [condition] } }, "status");
  }
}
