import { type Example, boundKindOf, recordOf, type Tenant } from "@hawser/testkit";
import { expect } from "vitest";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { plan, pruneAll } from "../plan/support.ts";
import { expectationsOf } from "./expectations.ts";
import { expectProviderAllowed } from "./permissions.ts";

/** `planned` also holds the deletion against what the built command said of it. */
export async function editAndDelete(example: Example, planned: boolean) {
  const tenant = await namespacedTenant();
  const needs = await tenant.launch(...example.needs);
  const [object] = await tenant.launch(example.subject);
  if (example.plan.edit) await editAndRestore(tenant, object, example.plan.edit);
  if (planned) await deleteAsPlanned(tenant, example, object);
  else await tenant.remove(object);
  await tenant.remove(...needs.toReversed());
  await expectProviderAllowed(tenant.calls, example);
}

async function editAndRestore(tenant: Tenant, object, edit: Record<string, unknown>) {
  const restoring = (name: string) => {
    const [edited, original] = [edit[name], object.spec.forProvider[name]];
    if (typeof edited !== "object" || Array.isArray(edited)) return original;
    return { ...Object.fromEntries(Object.keys(edited!).map((key) => [key, null])), ...original };
  };
  for (const change of [edit, Object.fromEntries(Object.keys(edit).map((name) => [name, restoring(name)]))]) {
    await tenant.edit(object, change);
    await tenant.when(object, "to be at rest", (now) => tenant.isReady(now) && !recordOf(now).leftovers);
  }
}

async function deleteAsPlanned(tenant: Tenant, { family, needs, plan: { uncounted } }: Example, object) {
  const { losesData = [] } = await expectationsOf(family.name);
  const { code, objects } = await plan(tenant, pruneAll(tenant));
  const planned = objects.find(({ kind, name }) => kind === object.kind && name === object.metadata.name);
  expect([code, planned.deletion.dataLoss]).toEqual([2, losesData.includes(object.kind)]);

  const before = tenant.inventory(object).length;
  await tenant.remove(object);
  if (!uncounted) expect(tenant.inventory(object)).toHaveLength(before - Number(planned.action === "delete"));
  expect(objects).toHaveLength(needs.filter(boundKindOf).length + 1);
}
