import { type Example, boundKindOf, recordOf, type Tenant, TENANT_LABEL } from "@hawser/testkit";
import { expect } from "vitest";
import { planChange, readChange } from "../../../apps/cli/src/plan/change.ts";
import { readNames } from "../../../apps/cli/src/plan/named.ts";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { clusterSeenBy } from "./cluster.ts";
import { expectationsOf } from "./expectations.ts";
import { expectProviderAllowed } from "./permissions.ts";
import { reading } from "./reading.ts";

/** `planned` also holds the deletion against what `plan --prune` said of it. */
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
  const options = { namespace: "default", selector: `${TENANT_LABEL}=${tenant.name}` };
  const change = await readChange([], readNames([]), options, clusterSeenBy(tenant));
  const { objects, summary } = await reading(tenant, (aws) => planChange(change, aws, () => undefined));
  const planned = objects.find(({ kind, name }) => kind === object.kind && name === object.metadata.name)!;
  expect(summary).toMatchObject({ refuse: 0, error: 0, none: 0 });
  expect(planned.deletion!.dataLoss).toBe(losesData.includes(object.kind));

  const before = tenant.inventory(object).length;
  await tenant.remove(object);
  if (!uncounted) expect(tenant.inventory(object)).toHaveLength(before - Number(planned.action === "delete"));
  expect(objects).toHaveLength(needs.filter(boundKindOf).length + 1);
}
