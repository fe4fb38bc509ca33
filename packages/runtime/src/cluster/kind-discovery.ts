import type { KubeClient, Resource } from "@hawser/kube";
import type { ObjectType } from "./kind-errors.ts";

interface KindDiscoveryOptions {
  /** How long an absence is believed, and how often it is checked. */
  recheckMs: number;
  /** Whether anyone still waits for the kind. */
  isAwaited: () => boolean;
  onAppeared: () => void;
}

/** Where one kind is served, asked once for everyone who wants to know. */
export class KindDiscovery {
  readonly #client: KubeClient;
  readonly #type: ObjectType;
  readonly #options: KindDiscoveryOptions;
  #resource: Resource | undefined;
  #asking: Promise<Resource | undefined> | undefined;
  /** Runs for as long as the kind counts as missing. */
  #recheck: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(client: KubeClient, type: ObjectType, options: KindDiscoveryOptions) {
    this.#client = client;
    this.#type = type;
    this.#options = options;
  }

  async find(): Promise<Resource | undefined> {
    if (this.#resource !== undefined || this.#recheck !== undefined) return this.#resource;
    this.#asking ??= this.#ask().finally(() => (this.#asking = undefined));
    return this.#asking;
  }

  /** The kind has proved not to be served. */
  markMissing(): void {
    this.#resource = undefined;
    if (this.#stopped) return;
    this.#recheck ??= setTimeout(() => void this.#askAgain(), this.#options.recheckMs).unref();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#recheck);
  }

  async #ask(): Promise<Resource | undefined> {
    this.#resource = await this.#client.discover(this.#type.group, this.#type.kind);
    if (this.#resource === undefined) this.markMissing();
    return this.#resource;
  }

  async #askAgain(): Promise<void> {
    this.#recheck = undefined;
    if (!this.#options.isAwaited()) return;
    const found = await this.find().catch(() => undefined);
    if (found === undefined) this.markMissing();
    else if (!this.#stopped) this.#options.onAppeared();
  }
}
