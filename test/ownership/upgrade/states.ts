/** How to bring a running release to each state that an upgrade may find. */
import { conditionOf } from "@hawser/runtime";
import { effects, type Moment } from "@hawser/sandbox";
import { externalNameOf, importing, recordOf, type Tenant } from "@hawser/testkit";
import { api, instance, submit, taskDefinition } from "../../e2e/contract/support/manifests.ts";
import { dbCluster } from "../support/manifests.ts";
import { capture, type RecordedState } from "./fixture.ts";

export const NEW_PASSWORD = "example-only-new-password";

/** Captures the object while the provider waits for its answer to the call that `start` leads to. */
async function captureAt(tenant: Tenant, when: Moment, operation: string, object, start: () => Promise<unknown>) {
  const effect = effects.callback(when, () => new Promise(() => {}));
  const { firstHit } = tenant.world.aws.inject({ account: tenant.account, operation, effect });
  await start();
  await firstHit;
  return capture(tenant, [object]);
}

const midCreate = (manifest: object, when: Moment, operation: string) => (tenant: Tenant) =>
  captureAt(tenant, when, operation, tenant.own(manifest), () => submit(tenant, manifest));

export const STATES = {
  async "at-rest"(tenant) {
    const objects = await tenant.launch(instance(), api(), taskDefinition());
    const annotations = importing(externalNameOf(objects[1]));
    const observer = api({ name: "observer", annotations, spec: { managementPolicies: ["Observe"] } });
    return capture(tenant, [...objects, ...(await tenant.launch(observer))]);
  },
  "database-create-landed": midCreate(instance(), "after", "CreateDBInstance"),
  "database-create-lost": midCreate(instance(), "before", "CreateDBInstance"),
  "cluster-create-landed": midCreate(dbCluster(), "after", "CreateDBCluster"),
  "cluster-create-lost": midCreate(dbCluster(), "before", "CreateDBCluster"),
  "api-create-landed": midCreate(api(), "after", "CreateApi"),
  "api-create-lost": midCreate(api(), "before", "CreateApi"),
  async "database-not-yet-ready"(tenant) {
    tenant.world.aws.setTiming({ instanceCreating: Infinity }, tenant.account);
    const object = await submit(tenant, instance());
    await tenant.when(object, "to be creating", (current) =>
      conditionOf(current, "Ready")?.message?.includes("creating"),
    );
    return capture(tenant, [object], ["instanceCreating"]);
  },
  async "password-owed"(tenant) {
    const [object] = await tenant.launch(instance());
    const change = () => tenant.setSecret("orders-password", { password: NEW_PASSWORD });
    return captureAt(tenant, "before", "ModifyDBInstance", object, change);
  },
  async "delete-not-sent"(tenant) {
    const [object] = await tenant.launch(dbCluster());
    return captureAt(tenant, "before", "DeleteDBCluster", object, () => tenant.delete(object));
  },
  async "delete-accepted"(tenant) {
    const [object] = await tenant.launch(dbCluster());
    tenant.world.aws.setTiming({ instanceDeleting: Infinity }, tenant.account);
    await tenant.delete(object);
    await tenant.when(object, "to be deleting", (current) => recordOf(current).deleting?.accepted);
    return capture(tenant, [object], ["instanceDeleting"]);
  },
  async "shared-cluster"(tenant) {
    const [creator] = await tenant.launch(dbCluster());
    const adopter = await submit(tenant, dbCluster({ name: "adopter", annotations: importing("orders") }));
    await tenant.when(adopter, "to share or stop", (current) => conditionOf(current, "Ready"));
    // Restored in this order, the adopter is first by age as well as by name, and must still lose.
    return capture(tenant, [adopter, creator]);
  },
} satisfies Record<string, (tenant: Tenant) => Promise<RecordedState>>;
