import { KubeError, type KubeObject } from "@hawser/kube";
import { isProviderConfig, pointAtStandIn, UnservedKindError, type AnyObject, type Sandbox } from "@hawser/sandbox";
import { describeProblem, isRecord, ManifestError, problemAt, type Problem } from "../manifests/manifest.ts";
import { locateRefusal } from "../manifests/refusal.ts";
import type { CheckedManifest } from "../manifests/validate.ts";

export interface Applied {
  manifest: CheckedManifest;
  /** As the API server stored it. */
  object: KubeObject;
}

/** Applies every manifest, and throws a `ManifestError` with all that the API server refused. */
export async function applyManifests(
  sandbox: Sandbox,
  manifests: readonly CheckedManifest[],
  { say, signal }: { say: (message: string) => void; signal: AbortSignal },
): Promise<Applied[]> {
  const applied: Applied[] = [];
  const problems: Problem[] = [];
  const namespaces = new Set<string>();

  for (const manifest of manifests.toSorted((a, b) => applyOrder(a) - applyOrder(b))) {
    signal.throwIfAborted();
    const object = withoutClusterState(manifest.object);
    const missing = namespacesUsedBy(object).filter((name) => !namespaces.has(name));
    const objects = [
      ...missing.map((name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } })),
      ...(isProviderConfig(object) ? pointAtStandIn(object, sandbox.aws.endpoint) : [object]),
    ];
    try {
      const stored = await sandbox.apply(objects);
      applied.push(...stored.slice(-1).map((last) => ({ manifest, object: last })));
    } catch (error) {
      if (error instanceof UnservedKindError) problems.push(problemAt(manifest, ["kind"], error.message));
      else if (error instanceof KubeError && error.status !== 0) problems.push(locateRefusal(manifest, reason(error)));
      else throw error;
      continue;
    }
    for (const name of object.kind === "Namespace" ? [object.metadata.name] : missing) namespaces.add(name);
    if (isProviderConfig(object)) {
      say(describeProblem(problemAt(manifest, [], "pointed at the AWS stand-in, with dummy credentials")));
    }
  }
  if (problems.length > 0) throw new ManifestError(problems);
  return applied;
}

export function isManaged({ crd }: CheckedManifest): boolean {
  return crd?.spec.names.categories?.includes("managed") ?? false;
}

/** What a managed resource reads goes first, which spares it a failed first pass. */
function applyOrder(manifest: CheckedManifest): number {
  if (manifest.object.kind === "Namespace") return 0;
  return isManaged(manifest) ? 2 : 1;
}

/**
 * An object exported from a cluster names a version that does not exist here, and owners whose absence would have it
 * collected. Keys with no value go too, as they do with `kubectl apply`.
 */
function withoutClusterState({ status, metadata, ...rest }: AnyObject): AnyObject {
  const { name, namespace, labels, annotations, finalizers } = metadata;
  const object = { ...rest, metadata: { name, namespace, labels, annotations, finalizers } };
  return JSON.parse(JSON.stringify(object, (_key, value: unknown) => value ?? undefined)) as AnyObject;
}

function namespacesUsedBy({ metadata, spec }: AnyObject): string[] {
  const secret = isRecord(spec) ? spec.writeConnectionSecretToRef : undefined;
  const names = [metadata.namespace, isRecord(secret) ? secret.namespace : undefined];
  return names.filter((name): name is string => typeof name === "string" && name !== "");
}

/** Without the client's "apply <resource> <name>: ", which the problem's own prefix repeats. */
function reason(error: KubeError): string {
  return error.message.replace(/^apply \S+ .*?: /, "").replace(/\s*\n\s*/g, " ");
}
