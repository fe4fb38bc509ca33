import {
  Backoff,
  isConflict,
  isForbidden,
  isNotFound,
  keyOf,
  type KubeObject,
  type Resource,
  WorkQueue,
} from "@hawser/kube";
import { type Host, SHUTDOWN_GRACE_MS } from "../host/host.ts";
import { USAGE_FINALIZER } from "./kinds.ts";
import { Owners } from "./owners.ts";

type Metadata = KubeObject["metadata"];

const WORKERS = 4;
/** Owners are not watched. One that finishes in good order frees its own usage, so there is no hurry. */
const RECHECK = { baseMs: 1000, maxMs: 60_000 };

export const awaitsRelease = ({ deletionTimestamp, finalizers = [] }: Metadata): boolean =>
  deletionTimestamp !== undefined && finalizers.includes(USAGE_FINALIZER);

/** Takes the finalizer off terminating usages whose owner never will. It goes by usage, since the config may be gone. */
export class UsageReleaser {
  readonly #host: Host;
  readonly #resource: Resource;
  readonly #owners: Owners;
  readonly #queue: WorkQueue;
  readonly #rechecks = new Backoff();
  readonly #waiting = new Map<string, Metadata>();

  constructor(host: Host, resource: Resource) {
    this.#host = host;
    this.#resource = resource;
    this.#owners = new Owners(host.client);
    this.#queue = new WorkQueue({
      log: host.log,
      workers: WORKERS,
      handler: (key, signal) => this.#reconcile(key, signal),
    });
  }

  start(): void {
    this.#queue.start();
  }

  stop(): Promise<void> {
    return this.#queue.stop(SHUTDOWN_GRACE_MS);
  }

  /** To be told of every change to a usage. */
  changed(previous: KubeObject | undefined, current: KubeObject | undefined): void {
    if (current !== undefined && awaitsRelease(current.metadata)) {
      const key = keyOf(current.metadata);
      this.#waiting.set(key, current.metadata);
      this.#queue.add(key);
    } else if (previous !== undefined) this.#waiting.delete(keyOf(previous.metadata));
  }

  async #reconcile(key: string, signal: AbortSignal): Promise<void> {
    const usage = this.#waiting.get(key);
    if (usage === undefined || (await this.#release(usage, signal))) this.#rechecks.reset(key);
    else this.#queue.addAfter(key, this.#rechecks.next(key, RECHECK));
  }

  /** False while the usage has to stay. */
  async #release(usage: Metadata, signal: AbortSignal): Promise<boolean> {
    const { resourceVersion, namespace, finalizers = [], ownerReferences = [] } = usage;
    const controller = ownerReferences.find((owner) => owner.controller);
    try {
      for (const owner of controller ? [controller] : ownerReferences) {
        if (!(await this.#owners.isDone(owner, namespace, signal))) return false;
      }
      const metadata = { resourceVersion, finalizers: finalizers.filter((name) => name !== USAGE_FINALIZER) };
      await this.#host.client.mergePatch(this.#resource, usage, { metadata }, { signal });
      return true;
    } catch (error) {
      if (isNotFound(error)) return true;
      if (!isForbidden(error) && !isConflict(error)) throw error;
      this.#host.log.debug("Leaving a terminating usage for now", { key: keyOf(usage), error });
      return false;
    }
  }
}
