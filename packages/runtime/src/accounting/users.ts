import { isForbidden, isUnserved, type KubeClient, type KubeObject, type ObjectKey } from "@hawser/kube";
import { FINALIZER, groupOf, type ManagedObject } from "../managed/object.ts";
import type { ConfigKind } from "./kinds.ts";

/**
 * The managed resources themselves. Deleting a namespace, or an object in the foreground, removes the usage first,
 * while its owner still needs the config to delete its resource.
 */
export class Users {
  readonly #client: KubeClient;
  readonly #config: ConfigKind["config"];
  /** The kinds that have owned a usage since we started. Upstream has too many to search them all. */
  readonly #kinds = new Map<string, { group: string; kind: string }>();

  constructor(client: KubeClient, { config }: ConfigKind) {
    this.#client = client;
    this.#config = config;
  }

  learnKindFrom(usage: KubeObject): void {
    const owner = usage.metadata.ownerReferences?.find(({ controller }) => controller);
    if (owner) this.#kinds.set(`${owner.kind}.${groupOf(owner)}`, { group: groupOf(owner), kind: owner.kind });
  }

  /** How many name the config and may still hold a resource. */
  async count({ name, namespace }: ObjectKey, signal: AbortSignal): Promise<number> {
    const uses = ({ metadata, spec }: ManagedObject): boolean =>
      metadata.finalizers?.includes(FINALIZER) === true &&
      spec.providerConfigRef?.name === name &&
      (spec.providerConfigRef.kind ?? "ProviderConfig") === this.#config.kind;
    let count = 0;
    for (const { group, kind } of this.#kinds.values()) {
      try {
        const resource = await this.#client.discover(group, kind, undefined, { signal });
        if (!resource) continue;
        const pages = this.#client.pages<ManagedObject>(resource, { namespace, signal });
        for await (const { items } of pages) count += items.filter(uses).length;
      } catch (error) {
        // A kind from outside the provider family is known by its usages alone.
        if (!isForbidden(error) && !isUnserved(error)) throw error;
      }
    }
    return count;
  }
}
