/** The objects among the files, by the names under which others point at them. */
import { splitApiVersion } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { asFields, asText } from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";
import { MAX_NAME_LENGTH } from "../manifests/manifest.ts";
import { isSlipOf } from "../manifests/spelling.ts";

export interface Address {
  group: string;
  kind: string;
  /** Empty for a cluster-scoped object, and where it is left to kubectl or Kustomize. */
  namespace: string;
  name: string;
}

/** Each name that is not found is compared with every candidate, so among more than this no slip is looked for. */
const MAX_CANDIDATES = 200;

const ANY_NAMESPACE = "*";

export function slipFor(name: string, candidates: ReadonlyMap<string, unknown>): string | undefined {
  return candidates.size > MAX_CANDIDATES ? undefined : [...candidates.keys()].find((each) => isSlipOf(name, each));
}

export const namespaceOf = ({ metadata }: AnyObject): string =>
  asText(metadata.namespace)?.slice(0, MAX_NAME_LENGTH) ?? "";

export const secretAt = (namespace: string, name: string): Address => ({ group: "", kind: "Secret", namespace, name });

export class Neighbours {
  /** By group, kind and namespace, and then by name. Several overlays may each have an object of one name. */
  readonly #objects = new Map<string, Map<string, AnyObject[]>>();

  constructor(objects: readonly AnyObject[]) {
    for (const object of objects) {
      const { group } = splitApiVersion(object.apiVersion);
      const namespace = namespaceOf(object);
      this.add({ group, kind: object.kind, namespace, name: object.metadata.name }, object);
      for (const secret of secretsWrittenBy(object)) {
        const name = asText(secret.name);
        if (name !== undefined) this.add(secretAt(asText(secret.namespace) ?? namespace, name), object);
      }
    }
  }

  /** `object` is the one at the address, or one whose controller makes it. */
  add(address: Address, object: AnyObject): void {
    for (const namespace of [address.namespace, ANY_NAMESPACE]) {
      remembered(this.#named({ ...address, namespace }), address.name, () => []).push(object);
    }
  }

  /** Those that are surely meant. */
  at(address: Address): readonly AnyObject[] {
    return this.#named(address).get(address.name) ?? [];
  }

  /** Those that may be meant, since a namespace that either side leaves out may turn out to be any. */
  perhapsAt(address: Address): readonly AnyObject[] {
    const surely = this.at(address);
    return surely.length > 0 ? surely : this.at({ ...address, namespace: address.namespace ? "" : ANY_NAMESPACE });
  }

  slipFor(address: Address): string | undefined {
    return slipFor(address.name, this.#named(address));
  }

  #named({ group, kind, namespace }: Address): Map<string, AnyObject[]> {
    return remembered(this.#objects, JSON.stringify([group, kind, namespace]), () => new Map<string, AnyObject[]>());
  }
}

/** A connection secret, and what External Secrets and Sealed Secrets make. */
function secretsWrittenBy({ kind, metadata, spec }: AnyObject): Record<string, unknown>[] {
  const { writeConnectionSecretToRef, target } = asFields(spec);
  if (kind === "ExternalSecret") return [{ name: asFields(target).name ?? metadata.name }];
  return kind === "SealedSecret" ? [{ name: metadata.name }] : [asFields(writeConnectionSecretToRef)];
}
