/** Names for objects that leave theirs to the cluster, as those in the output of `crossplane render` do. */
import { createHash } from "node:crypto";
import type { AnyObject } from "@hawser/kube";
import type { Manifest } from "./manifest.ts";

const RESOURCE_NAME = "crossplane.io/composition-resource-name";

/** As long as the names that Kubernetes and Crossplane generate may be. */
const MAX_LENGTH = 63;
const SUFFIX_LENGTH = 5;

/** Gives each object that is marked `generatedName` a name of its own, the same on every run. */
export function nameGenerated(manifests: readonly Manifest[]): void {
  const seen = new Map<string, number>();
  for (const { object } of manifests.filter(({ generatedName }) => generatedName)) {
    const { namespace, annotations } = object.metadata;
    const generateName = generateNameOf(object);
    const role: unknown = annotations?.[RESOURCE_NAME];
    const identity = JSON.stringify([object.kind, namespace, generateName, role]);
    // Only objects that nothing else tells apart depend on their order.
    const position = seen.get(identity) ?? 0;
    seen.set(identity, position + 1);
    const stem = `${generateName}${typeof role === "string" ? role.toLowerCase().replace(/[^a-z0-9]+/g, "-") : ""}`;
    object.metadata.name = withSuffix(stem, identity, position);
  }
}

function generateNameOf({ metadata }: AnyObject): string {
  return (metadata as { generateName?: string }).generateName ?? "";
}

/** Some kinds take their name in AWS from the object's. Without a suffix it could be that of a real resource. */
function withSuffix(stem: string, identity: string, position: number): string {
  const hash = createHash("sha256").update(identity).digest("hex").slice(0, SUFFIX_LENGTH);
  const suffix = position === 0 ? `-${hash}` : `-${hash}-${position + 1}`;
  const short = stem.slice(0, MAX_LENGTH - suffix.length);
  return short.replace(/-{2,}/g, "-").replace(/[-.]+$/, "") + suffix;
}

/** The manifest's object, or one made from it, as it may be printed: with `generateName` in place of a made-up name. */
export function withoutGeneratedName(manifest: Manifest, object = manifest.object): AnyObject {
  if (!manifest.generatedName) return object;
  const metadata = { generateName: generateNameOf(manifest.object), ...object.metadata };
  Reflect.deleteProperty(metadata, "name");
  return { ...object, metadata };
}
