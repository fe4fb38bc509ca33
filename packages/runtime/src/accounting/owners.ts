import { isUnserved, type KubeClient, type OwnerReference, type Resource } from "@hawser/kube";
import { FINALIZER, groupOf } from "../managed/object.ts";

/** Asks the API server about the owners of usages. A cache would need a watch on every managed kind. */
export class Owners {
  readonly #client: KubeClient;
  /** An absence is never remembered, since it frees a usage. */
  readonly #served = new Map<string, Resource>();

  constructor(client: KubeClient) {
    this.#client = client;
  }

  /** Whether it is gone, or is going and holds no resource any more. Throws when that cannot be told. */
  async isDone(owner: OwnerReference, namespace: string | undefined, signal: AbortSignal): Promise<boolean> {
    const group = owner.apiVersion.includes("/") ? groupOf(owner) : "";
    const type = `${owner.kind}.${group}`;
    // At any version, since the reference may name one that has been retired.
    const resource = this.#served.get(type) ?? (await this.#client.discover(group, owner.kind, undefined, { signal }));
    if (resource === undefined) return true;
    this.#served.set(type, resource);
    try {
      const found = await this.#client.get(resource, { name: owner.name, namespace }, { metadataOnly: true, signal });
      if (found?.metadata.uid !== owner.uid) return true;
      const { deletionTimestamp, finalizers = [] } = found.metadata;
      return deletionTimestamp !== undefined && !finalizers.includes(FINALIZER);
    } catch (error) {
      // Discovery must say next time whether the kind has gone or only this version. A 403 hides both.
      this.#served.delete(type);
      if (isUnserved(error)) return false;
      throw error;
    }
  }
}
