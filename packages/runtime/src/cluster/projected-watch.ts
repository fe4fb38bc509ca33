import { isForbidden, isUnserved, type KubeObject, qualifiedName, type Resource, WatchCache } from "@hawser/kube";
import type { Host } from "../host/index.ts";
import { interning } from "./interning.ts";
import { projectionOf } from "./projection.ts";

interface ProjectedWatchOptions {
  /** How long to do without the watch after it was refused. */
  retryMs: number;
  onChange: (previous: KubeObject | undefined, current: KubeObject | undefined) => void;
  onSynced: () => void;
  onUnserved: () => void;
}

/** Most first lists end within this. Waiting for one spares every worker a read, and a second pass once it has. */
const HEAD_START_MS = 500;

/** Projections of a kind that no controller here watches, kept from first use for as long as that is allowed. */
export class ProjectedWatch {
  readonly #host: Host;
  readonly #options: ProjectedWatchOptions;
  #cache: WatchCache | undefined;
  #headStart: Promise<void> | undefined;
  #refusedUntil = 0;

  constructor(host: Host, options: ProjectedWatchOptions) {
    this.#host = host;
    this.#options = options;
  }

  /** The cache, while it can be trusted. */
  get cache(): WatchCache | undefined {
    return this.#cache?.hasSynced && this.#cache.lastError === undefined ? this.#cache : undefined;
  }

  async ensureStarted(resource: Resource): Promise<void> {
    if (this.#cache === undefined && performance.now() >= this.#refusedUntil) this.#headStart = this.#start(resource);
    return this.#headStart;
  }

  health(): string | undefined {
    return this.#cache?.health();
  }

  drop(): void {
    this.#cache?.stop();
    this.#cache = undefined;
  }

  #start(resource: Resource): Promise<void> {
    const { client, log, options } = this.#host;
    const shared = interning<KubeObject>();
    return new Promise((proceed) => {
      setTimeout(proceed, HEAD_START_MS);
      this.#cache = new WatchCache<KubeObject>(client, resource, {
        log,
        timings: { unhealthyAfterMs: options.watchUnhealthyAfterMs },
        transform: (object) => shared(projectionOf(object)),
        onChange: this.#options.onChange,
        onError: (error) => {
          if (isForbidden(error) || isUnserved(error)) this.#giveUp(resource, error);
          proceed();
        },
      });
      void this.#cache.synced.then(() => {
        this.#options.onSynced();
        proceed();
      });
      this.#cache.start();
    });
  }

  #giveUp(resource: Resource, error: Error): void {
    this.#host.log.debug("Cannot watch a referenced kind", { resource: qualifiedName(resource), error });
    this.drop();
    if (isUnserved(error)) this.#options.onUnserved();
    else this.#refusedUntil = performance.now() + this.#options.retryMs;
  }
}
