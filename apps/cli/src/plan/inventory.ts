/** The stored objects that a change could delete, and the composites and claims above them. */
import { isForbidden, type KubeClient, type KubeObject, type ListOptions } from "@hawser/kube";
import { qualifiedName, type Resource } from "@hawser/kube";
import { type ManagedObject, type ObjectType, resourceOf, valueAt } from "@hawser/runtime";
import pLimit from "p-limit";
import { isAbsentKind } from "../absent-kind.ts";
import { remembered } from "../aws/memo.ts";
import { allKinds, type CataloguedKind } from "../catalogue.ts";
import { controllerOf, idOf, stubOf, typeOf } from "./identity.ts";

/** A managed resource of the cluster, at its stored version. */
export interface Stored extends CataloguedKind {
  object: ManagedObject;
}

export type Query = Pick<ListOptions, "namespace" | "labelSelector" | "metadataOnly">;

const CONCURRENT_READS = 8;

/** Every managed kind, once for each scope. */
export async function allScopedKinds(): Promise<CataloguedKind[]> {
  return (await allKinds()).flatMap((kind) => [false, true].map((namespaced) => ({ ...kind, namespaced })));
}

export const storedResourceOf = ({ kind, namespaced }: CataloguedKind): Resource => resourceOf(kind.table, namespaced);

export class Inventory {
  /** The types that the user may not read. */
  readonly forbidden = new Set<string>();
  readonly #cluster: KubeClient;
  readonly #within: readonly string[] | undefined;
  readonly #resources = new Map<string, Promise<Resource | undefined>>();
  readonly #lists = new Map<string, Promise<KubeObject[]>>();
  readonly #gets = new Map<string, Promise<KubeObject | undefined>>();
  readonly #limit = pLimit(CONCURRENT_READS);

  /** With `within`, lists cover only those namespaces, and nothing that is cluster-scoped. */
  constructor(cluster: KubeClient, within?: readonly string[]) {
    this.#cluster = cluster;
    this.#within = within;
  }

  resourceOf({ group, kind }: ObjectType): Promise<Resource | undefined> {
    return remembered(this.#resources, `${kind}.${group}`, () =>
      this.#limit(() => this.#cluster.discover(group, kind)),
    );
  }

  async list(resource: Resource, query: Query = {}): Promise<KubeObject[]> {
    const namespaces = query.namespace === undefined ? this.#within : [query.namespace];
    if (namespaces && !resource.namespaced) return [];
    const lists = (namespaces ?? [undefined]).map((namespace) => {
      const options = { ...query, namespace };
      return remembered(this.#lists, JSON.stringify([resource, options]), async () => {
        return (await this.#read(resource, () => this.#cluster.list(resource, options))) ?? [];
      });
    });
    return (await Promise.all(lists)).flat();
  }

  async managed(query: Query = {}): Promise<Stored[]> {
    const lists = (await allScopedKinds()).map(async (kind) => {
      const objects = (await this.list(storedResourceOf(kind), query)) as ManagedObject[];
      return objects.map((object) => ({ ...kind, object }));
    });
    return (await Promise.all(lists)).flat();
  }

  get(resource: Resource, { name, namespace }: KubeObject["metadata"]): Promise<KubeObject | undefined> {
    const key = { name, namespace: resource.namespaced ? namespace : undefined };
    return remembered(this.#gets, JSON.stringify([resource, key]), () =>
      this.#read(resource, () => this.#cluster.get(resource, key)),
    );
  }

  /** The stored object, or else the stub, without a namespace if its kind has none. */
  async resolve(stub: KubeObject, defaultNamespace?: string): Promise<KubeObject> {
    const resource = await this.resourceOf(typeOf(stub));
    if (!resource) return stub;
    const { name, namespace = defaultNamespace } = stub.metadata;
    const metadata = { name, namespace: resource.namespaced ? namespace : undefined };
    const isComplete = !resource.namespaced || namespace !== undefined;
    return (isComplete ? await this.get(resource, metadata) : undefined) ?? { ...stub, metadata };
  }

  /** The object, then each one whose deletion takes the last along: its controller, or a composite's claim. */
  async lineageOf(object: KubeObject): Promise<KubeObject[]> {
    const lineage = [object];
    for (let child = object; ;) {
      const stub = stubOf(controllerOf(child) ?? valueAt(child, ["spec", "claimRef"]), child.metadata.namespace);
      const parent = stub && (await this.resolve(stub));
      if (!parent || lineage.some((each) => idOf(each) === idOf(parent))) return lineage;
      lineage.push((child = parent));
    }
  }

  async #read<T>(resource: Resource, request: () => Promise<T>): Promise<T | undefined> {
    try {
      return await this.#limit(request);
    } catch (error) {
      if (await this.#limit(() => isAbsentKind(this.#cluster, resource, error))) return undefined;
      if (!isForbidden(error)) throw error;
      this.forbidden.add(qualifiedName(resource));
      return undefined;
    }
  }
}
