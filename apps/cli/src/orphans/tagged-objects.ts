import type { Crd } from "@hawser/catalog";
import { CRDS, type KubeClient, type KubeObject } from "@hawser/kube";
import { remembered } from "../aws/memo.ts";

/** Looks up the objects that `crossplane-kind` and `crossplane-name` tags name, whichever provider has the kind. */
export class TaggedObjects {
  readonly #cluster: KubeClient;
  readonly #names = new Map<string, Promise<Set<string>>>();
  #crds: Promise<KubeObject[]> | undefined;

  constructor(cluster: KubeClient) {
    this.#cluster = cluster;
  }

  /** `kind` is as the tag has it, such as `rdsinstance.database.aws.crossplane.io`. */
  async has(kind: string, name: string): Promise<boolean> {
    return (await remembered(this.#names, kind, () => this.#namesOf(kind))).has(name);
  }

  async #namesOf(tag: string): Promise<Set<string>> {
    const [singular = "", ...labels] = tag.toLowerCase().split(".");
    const group = labels.join(".");
    this.#crds ??= this.#cluster.list(CRDS, { metadataOnly: true });
    // The tag has the kind in lower case, and only the CRD itself tells how that is spelt and served.
    const likely = (await this.#crds).filter(
      ({ metadata: { name } }) => name.startsWith(singular.slice(0, -1)) && name.slice(name.indexOf(".") + 1) === group,
    );
    for (const { metadata } of likely) {
      const spec = (await this.#cluster.get<Crd>(CRDS, metadata))?.spec;
      if (spec?.names.kind.toLowerCase() !== singular) continue;
      const version = spec.versions.find(({ storage }) => storage)?.name ?? "";
      const resource = { group, version, ...spec.names, namespaced: spec.scope === "Namespaced" };
      const objects = await this.#cluster.list(resource, { metadataOnly: true });
      return new Set(objects.map((object) => object.metadata.name));
    }
    return new Set();
  }
}
