import { asText, externalNameOf } from "@hawser/runtime";
import type { CheckedManifest } from "../../manifests/validate.ts";
import type { Owner } from "../stand-ins/owners.ts";
import { isNamespacedGroup, typeOf } from "../stand-ins/targets.ts";

/** An object that the sandbox applies. */
export interface Entry extends CheckedManifest {
  owner?: Owner;
  /** Of a ProviderConfig: the account in which it acts, if that is not the stand-in's default. */
  account?: string;
  /** No managed resource reads it, so a fault in it is only a warning. */
  dispensable?: boolean;
  /** It is in no file. Its line is that of the field that needs it. */
  madeUp?: true;
  /** Its kind is ours, but nothing is created for it: it is paused, with a made-up status. */
  standsIn?: true;
  /** It needs something that is not there, so it cannot turn Ready. */
  blocked?: true;
  /** It may not create its resource, and no other object here does. */
  awaitsResource?: true;
  /** The entries that its references lead to. */
  targets?: Entry[];
}

export function isManaged({ crd }: CheckedManifest): boolean {
  return crd?.spec.names.categories?.includes("managed") ?? false;
}

/** What the resource of a kind that the user names is called. The object may be faulty. */
export const givenNameOf = ({ object }: Pick<Entry, "object">): string =>
  asText(externalNameOf(object)) ?? object.metadata.name;

/** Undefined when the kind is cluster-scoped. It knows only the kinds that the sandbox applies. */
export function namespaceOf({ object }: Pick<Entry, "object">): string | undefined {
  const { group, kind } = typeOf(object);
  const namespaced = group.endsWith(".k8s.io")
    ? kind.startsWith("Role")
    : (group === "" && kind !== "Namespace") || (isNamespacedGroup(group) && kind !== "ClusterProviderConfig");
  return namespaced ? object.metadata.namespace || "default" : undefined;
}
