/** What people do to objects with kubectl. */
import { isConflict, KubeClient } from "@hawser/kube";
import { ANNOTATIONS, conditionOf, FINALIZER } from "@hawser/runtime";
import { expect } from "vitest";
import { externalNameOf, recordOf, type Tenant } from "../support/tenant.ts";
import { until } from "../support/world.ts";

/** `kubectl replace`: the annotations and finalizers go, and the UID and status stay. */
export async function replace(tenant: Tenant, manifest) {
  const resource = await tenant.world.sandbox.resourceOf(manifest);
  await until("the replace to be accepted", async () => {
    const { resourceVersion } = (await tenant.get(manifest)).metadata;
    const object = { ...manifest, metadata: { ...manifest.metadata, resourceVersion } };
    return tenant.world.client.update(resource, object).catch((error: unknown) => {
      if (!isConflict(error)) throw error;
    });
  });
}

/** A replaced object's status still says Ready, so that alone shows nothing. */
export function takenUpAgain(tenant: Tenant, object) {
  return tenant.when(object, "to get its record, external name and finalizer back", (current) => {
    const synced = conditionOf(current, "Synced");
    if (synced?.status === "False") expect.fail(`${object.kind} says: ${synced.message}`);
    const isHeld = recordOf(current).id && externalNameOf(current) && current.metadata.finalizers?.includes(FINALIZER);
    return isHeld && tenant.isReady(current);
  });
}

/** `kubectl delete --cascade`. */
export async function deleteCascading({ world }: Tenant, object, propagationPolicy: "Foreground" | "Orphan") {
  class Cascading extends KubeClient {
    protected override write(request, options) {
      return super.write({ ...request, body: { propagationPolicy } }, options);
    }
  }
  const client = Cascading.fromKubeconfig(world.sandbox.controlPlane.kubeconfigPath);
  try {
    await client.delete(await world.resourceOf(object), object.metadata);
  } finally {
    await client.close();
  }
}

export async function pause(tenant: Tenant, object) {
  await tenant.annotate(object, { [ANNOTATIONS.paused]: "true" });
  await tenant.says(object, "Synced", /ReconcilePaused/);
}

export const resume = (tenant: Tenant, object) => tenant.annotate(object, { [ANNOTATIONS.paused]: null });
