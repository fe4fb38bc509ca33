import type { Resource } from "@hawser/kube";
import { MissingKindError } from "../cluster/index.ts";
import type { ManagedKind, PeerIndex } from "./kind.ts";
import type { ManagedObject } from "./object.ts";
import type { Environment } from "./pass.ts";

export const configGroup = (namespaced: boolean): string => (namespaced ? "aws.m.upbound.io" : "aws.upbound.io");

export const familyGroup = (family: string, namespaced: boolean): string => `${family}.${configGroup(namespaced)}`;

export function resourceOf({ family, kind, plural, versions }: ManagedKind, namespaced: boolean): Resource {
  const version = namespaced ? versions.namespaced : versions.cluster;
  return { group: familyGroup(family, namespaced), version, kind, plural, namespaced };
}

/** The objects of a kind of this family, in whichever scopes are served. */
export async function peersOf(
  env: Environment,
  kind: string,
  where?: { index: PeerIndex; key: string },
): Promise<ManagedObject[]> {
  const scopes = [false, true].map(async (namespaced) => {
    const type = { group: familyGroup(env.kind.family, namespaced), kind };
    try {
      return await (where
        ? env.objects.lookUp(type, where.index, where.key)
        : env.objects.list<ManagedObject>(type, {}));
    } catch (error) {
      if (error instanceof MissingKindError) return [];
      throw error;
    }
  });
  return (await Promise.all(scopes)).flat();
}
