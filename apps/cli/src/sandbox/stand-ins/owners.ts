/**
 * Composites do not exist here, and an object whose owner is missing would be collected. So each owner gets a stand-in,
 * whose UID also tells `matchControllerRef` which objects belong together.
 */
import { hash } from "node:crypto";
import { familyOfGroup, splitApiVersion } from "@hawser/catalog";
import type { AnyObject, KubeObject, OwnerReference } from "@hawser/kube";
import { asList, asText, isFields, type ObjectType } from "@hawser/runtime";
import { typeOf } from "./targets.ts";

/** Cluster-scoped, so that it can own objects of either scope. */
export const OWNER_TYPE = { group: "sandbox.hawser.dev", kind: "Owner", plural: "owners" };
export const OWNER_VERSION = "v1alpha1";

export interface Owner extends AnyObject {
  spec: { standsFor: ObjectType & { name: string; namespace?: string } };
}

/** Gives the stand-in for an object's controller. Objects of one controller get the same one. */
export function ownerFinder(input: readonly KubeObject[]): (object: KubeObject) => Owner | undefined {
  const identify = ({ group, kind }: ObjectType, name: string): string => JSON.stringify([group, kind, name]);
  const clusterScoped = new Set(
    input.filter(({ metadata }) => !metadata.namespace).map((each) => identify(typeOf(each), each.metadata.name)),
  );
  const owners = new Map<string, Owner>();
  return (object) => {
    const controller = asList(object.metadata.ownerReferences)
      .filter(isFields)
      .find((each) => each.controller === true);
    const [kind, name] = [asText(controller?.kind), asText(controller?.name)];
    const { group } = splitApiVersion(asText(controller?.apiVersion) ?? "");
    // A managed resource of ours takes its connection secret up again by itself.
    if (kind === undefined || name === undefined || familyOfGroup(group)) return undefined;

    const identity = identify({ group, kind }, name);
    const namespace = clusterScoped.has(identity) ? undefined : object.metadata.namespace;
    // `crossplane render` may leave the UID empty.
    const key = `${identity} ${asText(controller?.uid) ?? namespace ?? ""}`;
    const label = `${kind}-${name}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    const owner = owners.get(key) ?? {
      apiVersion: `${OWNER_TYPE.group}/${OWNER_VERSION}`,
      kind: OWNER_TYPE.kind,
      metadata: { name: `${label.join("-").slice(0, 200) || "owner"}-${hash("sha256", key).slice(0, 8)}` },
      spec: { standsFor: { group, kind, name, namespace } },
    };
    owners.set(key, owner);
    return owner;
  };
}

/** To an owner as the API server stored it. */
export function controllerReference({ apiVersion, kind, metadata }: KubeObject): OwnerReference {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid ?? "", controller: true, blockOwnerDeletion: true };
}
