import { conditionOf, isTrue } from "@hawser/runtime";
import {
  exampleOf,
  externalNameOf,
  guarded,
  noWrites,
  pause,
  recordOf,
  refusal,
  resume,
  SETTLE_MS,
  type Tenant,
  until,
} from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, instance } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { dbCluster } from "../support/manifests.ts";

const RECREATE = "hawser.dev/recreate";

const DESTROY: Record<string, (tenant: Tenant, name: string) => Promise<unknown>> = {
  API: (tenant, ApiId) => tenant.outside("apigatewayv2", "DeleteApi", { ApiId }),
  Snapshot: (tenant, DBSnapshotIdentifier) => tenant.outside("rds", "DeleteDBSnapshot", { DBSnapshotIdentifier }),
  Instance: (tenant) =>
    tenant.outside("rds", "DeleteDBInstance", { DBInstanceIdentifier: "orders", SkipFinalSnapshot: true }),
  async Cluster(tenant, DBClusterIdentifier) {
    await tenant.outside("rds", "ModifyDBCluster", { DBClusterIdentifier, DeletionProtection: false });
    await tenant.outside("rds", "DeleteDBCluster", { DBClusterIdentifier, SkipFinalSnapshot: true });
  },
};

/** Launches the manifests, and destroys the resource of the last behind its back. */
async function vanish(manifests: object[]) {
  const tenant = await namespacedTenant();
  const object = (await tenant.launch(...manifests)).at(-1);
  expect(conditionOf(object, "Recreated")).toBeUndefined();
  await pause(tenant, object);
  await DESTROY[object.kind]!(tenant, externalNameOf(object));
  // Until then, a new resource may only be slow to show.
  await until("the create to settle", () => Date.now() > recordOf(object).created! + SETTLE_MS);
  const guard = noWrites(tenant);
  await resume(tenant, object);
  return { tenant, object, guard };
}

async function expectRecreated(tenant: Tenant, object) {
  await until("a new resource", () => tenant.inventory(object).length > 0);
  await tenant.ready(object);
  expect(isTrue(await lookAgain(tenant, object), "Recreated"), "the condition Recreated").toBe(true);
  expect(tenant.inventory(object)).toHaveLength(1);
}

const snapshot = exampleOf("rds/Snapshot");

describe.concurrent("a vanished resource", () => {
  test.for([
    { what: "deletion protection", manifests: [dbCluster({ forProvider: { deletionProtection: true } })] },
    {
      what: "a final snapshot",
      manifests: [instance({ forProvider: { skipFinalSnapshot: undefined, finalSnapshotIdentifier: "last" } })],
    },
    { what: "a snapshot's data", manifests: [...snapshot.needs, snapshot.subject] },
    { what: "the annotation at false", manifests: [api({ annotations: { [RECREATE]: "false" } })] },
  ])("with $what is reported, and made again only when a person says so", async ({ manifests }) => {
    const { tenant, object, guard } = await vanish(manifests);
    await refusal(tenant, object, "no longer exists", guard);
    const reported = await guarded(guard, lookAgain(tenant, object));
    expect(conditionOf(reported, "Synced")?.message).toContain(RECREATE);
    expect(isTrue(reported, "Ready")).toBe(false);

    await tenant.annotate(object, { [RECREATE]: "true" });
    await expectRecreated(tenant, object);
  });

  test("that is reported does not keep its object from being deleted", async () => {
    const { tenant, object, guard } = await vanish([dbCluster({ forProvider: { deletionProtection: true } })]);
    await refusal(tenant, object, "no longer exists", guard);
    await guarded(guard, tenant.remove(object));
  });

  test.for([api(), dbCluster()])("of an unprotected $kind is made again, and a condition says so", async (manifest) => {
    const { tenant, object } = await vanish([manifest]);
    await expectRecreated(tenant, object);
  });
});
