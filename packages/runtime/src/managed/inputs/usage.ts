/** The ProviderConfigUsage that keeps an object's config from being deleted under it. */
import { isAlreadyExists, isConflict, isForbidden, isNotFound, isUnserved } from "@hawser/kube";
import type { KubeClient, ObjectMeta, Resource } from "@hawser/kube";
import { CONFIG_KIND_LABEL, CONFIG_NAME_LABEL, USAGE_FINALIZER } from "../../accounting/kinds.ts";
import { configGroup } from "../groups.ts";
import { hasFinalizer } from "../object.ts";
import type { Environment, Pass } from "../reconcile/pass.ts";

/** What a controller remembers in place of the config, once the usage needs nothing more. */
export const USAGE_RELEASED = "released";
const RELEASE_TRIES = 5;

function usagesOf({ resource: { namespaced } }: Environment): Resource {
  const group = configGroup(namespaced);
  return { group, version: "v1beta1", kind: "ProviderConfigUsage", plural: "providerconfigusages", namespaced };
}

/** A foreground deletion, or a namespace's, removes the usage first. Its finalizer keeps it until the object is done. */
export async function trackUsage({ draft, env, memory }: Pass, ref: { kind: string; name: string }): Promise<void> {
  // A usage from before it had a finalizer may have gone with the start of the deletion, so that is worth another look.
  const wanted = `${ref.kind}/${ref.name}${draft.isDeleting ? "/deleting" : ""}`;
  if (memory.usage === wanted) return;
  const { client } = env;
  const resource = usagesOf(env);
  const { uid: name, ...resourceRef } = draft.owner;
  const { namespace } = draft.object.metadata;
  const labels: Record<string, string> = {
    [CONFIG_NAME_LABEL]: ref.name,
    ...(resource.namespaced && { [CONFIG_KIND_LABEL]: ref.kind }),
  };
  const ownerReferences = [{ ...draft.owner, controller: true, blockOwnerDeletion: true }];
  const usage = {
    apiVersion: `${resource.group}/${resource.version}`,
    kind: resource.kind,
    metadata: { name, ...(namespace && { namespace }), labels, ownerReferences, finalizers: [USAGE_FINALIZER] },
    providerConfigRef: resource.namespaced ? ref : { name: ref.name },
    resourceRef,
  };

  const create = (): Promise<boolean> =>
    client.create(resource, usage).then(
      () => true,
      (error: unknown) => {
        // A namespace that is being deleted refuses new objects, and must not hang on that.
        if (!isAlreadyExists(error) && !(draft.isDeleting && isForbidden(error))) throw error;
        return false;
      },
    );
  // An object that no provider has touched seldom has a usage, so asking first would only cost a request.
  const isUntouched = memory.usage === undefined && !draft.stored.status && !hasFinalizer(draft.stored);
  if (isUntouched && (await create())) {
    memory.usage = wanted;
    return;
  }
  const existing = (await client.get(resource, usage.metadata))?.metadata;
  if (!existing) await create();
  else {
    const { finalizers = [], deletionTimestamp, resourceVersion } = existing;
    const added = finalizers.includes(USAGE_FINALIZER) || deletionTimestamp ? [] : [USAGE_FINALIZER];
    if (added.length > 0 || Object.entries(labels).some(([key, value]) => existing.labels?.[key] !== value)) {
      const metadata = { ...usage.metadata, resourceVersion, finalizers: [...finalizers, ...added] };
      await client.mergePatch(resource, usage.metadata, { ...usage, metadata });
    }
  }
  memory.usage = wanted;
}

/** The kind's objects whose usage needs nothing, each with what `trackUsage` would remember of it. */
export async function* soundUsages(
  env: Environment,
  client: Pick<KubeClient, "pages">,
  signal: AbortSignal,
): AsyncGenerator<{ owner: ObjectMeta; usage: string }[]> {
  const resource = usagesOf(env);
  for await (const { items } of client.pages(resource, { metadataOnly: true, fromCache: true, signal })) {
    yield items.flatMap(({ metadata: { name: uid, namespace, labels = {}, finalizers, ownerReferences } }) => {
      const owner = ownerReferences?.find((each) => each.uid === uid && each.kind === env.resource.kind);
      const [kind, name] = [
        resource.namespaced ? labels[CONFIG_KIND_LABEL] : "ProviderConfig",
        labels[CONFIG_NAME_LABEL],
      ];
      if (!owner || !kind || !name || !finalizers?.includes(USAGE_FINALIZER)) return [];
      return { owner: { name: owner.name, namespace, uid }, usage: `${kind}/${name}` };
    });
  }
}

/** Lets the usage of an object that is gone, or done, be collected. */
export async function releaseUsage(env: Environment, { uid = "", namespace }: ObjectMeta): Promise<void> {
  const [resource, key] = [usagesOf(env), { name: uid, namespace }];
  for (let tries = 1; ; tries++) {
    try {
      const { finalizers = [], resourceVersion } = (await env.client.get(resource, key))?.metadata ?? {};
      if (!finalizers.includes(USAGE_FINALIZER)) return;
      const metadata = { resourceVersion, finalizers: finalizers.filter((name) => name !== USAGE_FINALIZER) };
      await env.client.mergePatch(resource, key, { metadata });
      return;
    } catch (error) {
      if (isNotFound(error) || isUnserved(error)) return;
      // The garbage collector is deleting it at this very moment.
      if (!isConflict(error) || tries === RELEASE_TRIES) throw error;
    }
  }
}
