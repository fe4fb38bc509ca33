import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import {
  CREATE_OR_DELETE,
  externalNameOf,
  guarded,
  noWrites,
  recordOf,
  refusal,
  replace,
  takenUpAgain,
} from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, instance, submit, taskDefinition } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant, SCOPES } from "../../e2e/contract/support/world.ts";
import { rabbit } from "../support/manifests.ts";

const ANNOTATION_LIMIT = 256 * 1024;

describe.concurrent("losing the annotations is not losing the resource", () => {
  test("the record is mirrored in the status", async () => {
    const [object] = await (await namespacedTenant()).launch(api());
    expect(JSON.stringify(object.status.record ?? null)).toContain(recordOf(object).id);
  });

  test.for(SCOPES)("replacing $scope objects with their manifests changes nothing", async ({ open }) => {
    const tenant = await open();
    const manifests = [api(), instance({ forProvider: { identifier: undefined } }), rabbit(), taskDefinition()];
    const before = await tenant.launch(...manifests);
    const secrets = () =>
      Promise.all(["orders-connection", "orders-password", "broker-password"].map((name) => tenant.secret(name)));
    const [guard, published] = [noWrites(tenant), await secrets()];

    for (const manifest of manifests) await replace(tenant, tenant.own(manifest));
    await guarded(guard, Promise.all(before.map((object) => takenUpAgain(tenant, object))));
    const after = await guarded(guard, Promise.all(before.map((object) => lookAgain(tenant, object))));
    expect(after.map(externalNameOf)).toEqual(before.map(externalNameOf));
    expect(await secrets()).toEqual(published);

    await tenant.remove(...before);
    expect(tenant.inventory()).toEqual([]);
  });

  test("replacing an object with an edited manifest applies the edit once", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const [guard, from] = [noWrites(tenant, CREATE_OR_DELETE), tenant.writes.length];
    await replace(tenant, tenant.own(api({ forProvider: { description: "Edited" } })));
    await guarded(guard, takenUpAgain(tenant, object));
    expect((await lookAgain(tenant, object)).status.atProvider.description).toBe("Edited");
    expect(tenant.writes.slice(from).map(({ operation }) => operation)).toEqual(["UpdateApi"]);
  });

  test("removing the record and the external name by hand still lets go", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    await tenant.annotate(object, { [ANNOTATIONS.record]: null, [ANNOTATIONS.externalName]: null });
    expect(externalNameOf(await takenUpAgain(tenant, object))).not.toBe(externalNameOf(object));
    await tenant.remove(object);
    expect(tenant.inventory().map(({ id }) => id)).toEqual([externalNameOf(object)]);
  });

  test("a record that has lost its id makes no second resource", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const guard = noWrites(tenant);
    const { id, ...rest } = JSON.parse(object.metadata.annotations[ANNOTATIONS.record]);
    await tenant.annotate(object, { [ANNOTATIONS.record]: JSON.stringify(rest) });
    await guarded(guard, lookAgain(tenant, object));
    const decided = (current) => recordOf(current).id ?? conditionOf(current, "Synced")?.status === "False";
    await guarded(guard, tenant.when(object, "to find its resource, or say why not", decided));
    expect(externalNameOf(await guarded(guard, lookAgain(tenant, object)))).toBe(id);
  });

  test("nothing is created until there is room to record it", async () => {
    const tenant = await namespacedTenant();
    const [key, guard] = ["example.com/padding", noWrites(tenant)];
    const annotations = { [key]: "x".repeat(ANNOTATION_LIMIT - key.length - 450) };
    const forProvider = { description: undefined, corsConfiguration: undefined };
    const object = await submit(tenant, api({ annotations, forProvider }));
    await refusal(tenant, object, "no room", guard);

    await tenant.annotate(object, { [key]: null });
    await tenant.ready(object);
    expect(tenant.accepted("CreateApi")).toHaveLength(1);
  });
});
