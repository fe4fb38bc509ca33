/** The API that stand-ins live in: a CRD that takes any fields, and the providers' right to read it. */
import { type Crd, FAMILIES } from "@hawser/catalog";
import { WatchCache, type KubeObject } from "@hawser/kube";
import { ANNOTATIONS, externalNameOf, valueAt, type ObjectType } from "@hawser/runtime";
import { providerUser, type AnyObject, type Sandbox } from "@hawser/sandbox";
import { answered, isNamespacedGroup, TARGET_TYPES } from "./targets.ts";

/** Served whether or not the input uses them, for what is applied later. */
export const USUAL_VERSIONS = ["v1beta1", "v1beta2", "v1beta3"];

export function standInCrd({ group, kind, plural }: ObjectType & { plural: string }, versions: readonly string[]): Crd {
  const jsonPath = `.metadata.annotations.${ANNOTATIONS.externalName.replaceAll(".", "\\.")}`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: isNamespacedGroup(group) ? "Namespaced" : "Cluster",
      names: { kind, plural, categories: ["stand-ins"] },
      // With no status subresource, an object and its status arrive in one write.
      versions: [...new Set(versions)].map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        additionalPrinterColumns: [{ name: "External-Name", type: "string", jsonPath }],
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      })),
    },
  };
}

/** In a cluster, this is the role that `hawser install` prints. */
export function standInReaderRole(): AnyObject[] {
  const apiGroup = "rbac.authorization.k8s.io";
  const base = { apiVersion: `${apiGroup}/v1`, metadata: { name: "hawser-sandbox-stand-in-reader" } };
  const apiGroups = [...new Set(TARGET_TYPES.map(({ group }) => group))];
  return [
    { ...base, kind: "ClusterRole", rules: [{ apiGroups, resources: ["*"], verbs: ["get", "list", "watch"] }] },
    {
      ...base,
      kind: "ClusterRoleBinding",
      roleRef: { apiGroup, kind: "ClusterRole", name: base.metadata.name },
      subjects: FAMILIES.map((family) => ({ apiGroup, kind: "User", name: providerUser(family) })),
    },
  ];
}

const ignore = (): void => undefined;
const silent = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** Gives an external name and a status to each stand-in that is applied or renamed, until `signal` aborts. */
export async function answerLaterStandIns(sandbox: Sandbox, signal: AbortSignal): Promise<void> {
  const watch = async ({ group, kind }: ObjectType): Promise<WatchCache> => {
    const resource = await sandbox.resourceOf({ apiVersion: `${group}/v1beta1`, kind });
    const onChange = (previous: KubeObject | undefined, current: KubeObject | undefined): void => {
      if (!current) return;
      const before = previous && externalNameOf(previous);
      const renamed = before !== undefined && before !== externalNameOf(current);
      if (!renamed && externalNameOf(current) && valueAt(current, ["status", "atProvider", "arn"])) return;
      const { metadata, status } = answered({ ...current, status: undefined });
      const { resourceVersion, annotations } = metadata;
      // A write that loses to another is followed by that one's event.
      sandbox.client
        .mergePatch(resource, metadata, { metadata: { resourceVersion, annotations }, status })
        .catch(ignore);
    };
    return new WatchCache(sandbox.client, resource, { log: silent, onChange });
  };
  const watches = await Promise.all(TARGET_TYPES.map(watch));
  signal.throwIfAborted();
  for (const each of watches) each.start();
  signal.addEventListener("abort", () => {
    for (const each of watches) each.stop();
  });
}
