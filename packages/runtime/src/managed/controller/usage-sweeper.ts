import { type ObjectMeta, WorkQueue } from "@hawser/kube";
import { releaseUsage } from "../inputs/usage.ts";
import type { Environment } from "../reconcile/pass.ts";

/**
 * Frees the usage of an object that went without a pass to release it: one that never had our finalizer, or lost it to
 * a person. Not every config provider does that, and a usage left terminating blocks its config and its namespace.
 */
export class UsageSweeper {
  readonly #queue: WorkQueue;

  constructor(env: Environment) {
    this.#queue = new WorkQueue({
      workers: 4,
      log: env.log,
      async handler(key) {
        const metadata = JSON.parse(key) as ObjectMeta;
        // An object also leaves our watch when it moves to another shard.
        const current = await env.client.get(env.resource, metadata, { metadataOnly: true });
        if (current?.metadata.uid !== metadata.uid) await releaseUsage(env, metadata);
      },
    });
    this.#queue.start();
  }

  add({ name, namespace, uid }: ObjectMeta): void {
    this.#queue.add(JSON.stringify({ name, namespace, uid }));
  }

  stop(): Promise<void> {
    return this.#queue.stop(0);
  }
}
