import { isForbidden, isUnserved, type KubeClient, type Resource } from "@hawser/kube";

/**
 * Whether a read failed because the cluster lacks the kind. The API server checks a user's rights first, and nobody is
 * given rights to a family that is not installed, so only discovery can tell.
 */
export async function isAbsentKind(cluster: KubeClient, { group, kind }: Resource, error: unknown): Promise<boolean> {
  return isUnserved(error) || (isForbidden(error) && (await cluster.discover(group, kind)) === undefined);
}
