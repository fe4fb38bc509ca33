import { KubeError, type KubeObject, type OwnerReference } from "@hawser/kube";
import { ANNOTATIONS, asFields, asText, pickBy } from "@hawser/runtime";
import { isProviderConfig, pointAtStandIn, UnservedKindError, type AnyObject, type Sandbox } from "@hawser/sandbox";
import { describeProblem, ManifestError, problemAt, type Problem } from "../manifests/manifest.ts";
import { locateRefusal } from "../manifests/refusal.ts";
import { isManaged, type Entry } from "./input/entry.ts";
import { asLeftOut, isStandIn } from "./input/faults.ts";
import { controllerReference, type Owner } from "./stand-ins/owners.ts";

export interface Applied {
  manifest: Entry;
  /** As the API server stored it. */
  object: KubeObject;
}

interface ApplyOptions {
  say: (message: string) => void;
  /** Takes the refusal of an object that nothing reads. Without it, that is an error too. */
  warn?: (problem: Problem) => void;
  signal: AbortSignal;
}

/** Applies every manifest, and throws a `ManifestError` with all that the API server refused. */
export async function applyManifests(
  sandbox: Sandbox,
  manifests: readonly Entry[],
  { say, warn, signal }: ApplyOptions,
): Promise<Applied[]> {
  const applied: Applied[] = [];
  const problems: Problem[] = [];
  const namespaces = new Set<string>();
  const owners = await applyOwners(sandbox, manifests);

  for (const manifest of manifests.toSorted((a, b) => applyOrder(a) - applyOrder(b))) {
    signal.throwIfAborted();
    const object = withoutClusterState(manifest, manifest.owner && owners.get(manifest.owner));
    const missing = [...new Set(namespacesUsedBy(object))].filter((name) => !namespaces.has(name));
    const objects = [
      ...missing.map((name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } })),
      ...(isProviderConfig(object) ? pointAtStandIn(object, sandbox.aws.endpoint, manifest.account) : [object]),
    ];
    try {
      const stored = await sandbox.apply(objects);
      if (manifest.standsIn) {
        const resource = await sandbox.resourceOf(object);
        const { status } = manifest.object;
        await sandbox.client.mergePatch(resource, object.metadata, { status }, { subresource: "status" });
      }
      applied.push(...stored.slice(-1).map((last) => ({ manifest, object: last })));
    } catch (error) {
      const problem = refusalOf(manifest, error);
      if (warn && manifest.dispensable) warn(asLeftOut(problem));
      else problems.push(problem);
      continue;
    }
    for (const name of object.kind === "Namespace" ? [object.metadata.name] : missing) namespaces.add(name);
    if (isProviderConfig(object) && !manifest.madeUp) {
      const account = manifest.account === undefined ? "" : ` for account ${manifest.account}`;
      say(describeProblem(problemAt(manifest, [], `pointed at the AWS stand-in, with dummy credentials${account}`)));
    }
  }
  if (problems.length > 0) throw new ManifestError(problems);
  return applied;
}

async function applyOwners(sandbox: Sandbox, manifests: readonly Entry[]): Promise<Map<Owner, OwnerReference>> {
  const references = new Map<Owner, OwnerReference>();
  for (const owner of new Set(manifests.flatMap((manifest) => manifest.owner ?? []))) {
    for (const stored of await sandbox.apply([owner])) references.set(owner, controllerReference(stored));
  }
  return references;
}

/** Any other error is thrown on. */
function refusalOf(manifest: Entry, error: unknown): Problem {
  if (error instanceof UnservedKindError) return problemAt(manifest, ["kind"], error.message);
  if (error instanceof KubeError && error.status !== 0) return locateRefusal(manifest, reason(error));
  throw error;
}

/** What a managed resource reads goes first, which spares it a failed first pass. */
function applyOrder(manifest: Entry): number {
  if (manifest.object.kind === "Namespace") return 0;
  return isManaged(manifest) ? 2 : 1;
}

/** They tell of a resource in another account, or of a create that was sent there. */
const OLD_ANNOTATIONS = new Set<string>([
  ANNOTATIONS.record,
  ANNOTATIONS.createPending,
  ANNOTATIONS.createSucceeded,
  ANNOTATIONS.createFailed,
]);

/**
 * An object exported from a cluster names a version that does not exist here, and owners whose absence would have it
 * collected. Keys with no value go too, as they do with `kubectl apply`.
 */
function withoutClusterState(entry: Entry, owner: OwnerReference | undefined): AnyObject {
  const { status, metadata, ...rest } = entry.object;
  const { name, namespace, labels, finalizers } = metadata;
  const annotations = metadata.annotations && pickBy(metadata.annotations, (_value, key) => !OLD_ANNOTATIONS.has(key));
  const kept = { name, namespace, labels, annotations, ownerReferences: owner && [owner] };
  // No provider would write a stand-in's status, or remove its finalizers.
  const object = isStandIn(entry)
    ? { ...rest, metadata: kept, status }
    : { ...rest, metadata: { ...kept, finalizers } };
  return JSON.parse(JSON.stringify(object, (_key, value: unknown) => value ?? undefined)) as AnyObject;
}

/** Its own, and those of the Secrets that it reads or writes. */
function namespacesUsedBy({ metadata, spec }: AnyObject): string[] {
  const ofSecrets = (value: unknown): unknown[] =>
    Object.entries(typeof value === "object" && value !== null ? value : {}).flatMap(([key, inner]) =>
      /^writeConnectionSecretToRef$|SecretRef$/.test(key) ? [asFields(inner).namespace] : ofSecrets(inner),
    );
  return [metadata.namespace, ...ofSecrets(spec)].flatMap((name) => asText(name) ?? []);
}

/** Without the client's "apply <resource> <name>: ", which the problem's own prefix repeats. */
function reason(error: KubeError): string {
  return error.message.replace(/^apply \S+ .*?: /, "").replace(/\s*\n\s*/g, " ");
}
