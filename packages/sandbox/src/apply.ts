import { splitApiVersion } from "@hawser/catalog";
import type { AnyObject, ApplyOptions, KubeClient, KubeObject, Resource } from "@hawser/kube";

export type { AnyObject };

export const APPLY_OPTIONS: ApplyOptions = { fieldManager: "hawser-sandbox", force: true, fieldValidation: "Strict" };

export class UnservedKindError extends Error {
  override readonly name = "UnservedKindError";
}

/** Applies objects of any served kind. */
export class Applier {
  readonly #client: KubeClient;
  readonly #resources = new Map<string, Resource>();

  constructor(client: KubeClient) {
    this.#client = client;
  }

  async resourceOf({ apiVersion, kind }: Pick<KubeObject, "apiVersion" | "kind">): Promise<Resource> {
    const { group, version } = splitApiVersion(apiVersion);
    const key = `${apiVersion} ${kind}`;
    const resource = this.#resources.get(key) ?? (await this.#client.discover(group, kind, version));
    if (!resource) throw new UnservedKindError(`The API server has no kind ${kind} in ${apiVersion}`);
    this.#resources.set(key, resource);
    return resource;
  }

  /** In order, stopping at the first refusal. Namespaces are defaulted and dropped as kubectl does it. */
  async apply<T extends KubeObject>(objects: readonly T[]): Promise<T[]> {
    const applied: T[] = [];
    for (const object of objects) {
      const resource = await this.resourceOf(object);
      const namespace = resource.namespaced ? object.metadata.namespace || "default" : undefined;
      const placed = { ...object, metadata: { ...object.metadata, namespace } };
      applied.push(await this.#client.apply(resource, placed, APPLY_OPTIONS));
    }
    return applied;
  }
}
