/** The rules of owning that every kind must keep, tried on its example. */
import { isFields } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import {
  createByHand,
  expectTurnedAway,
  externalNameOf,
  guarded,
  importing,
  launchExample,
  neighbourOf,
  noWrites,
  recordOf,
  replace,
  takenUpAgain,
  Tenant,
  until,
} from "@hawser/testkit";
import { examples, families } from "@hawser/testkit/every-family";
import { expect, test } from "vitest";
import { lookAgain } from "../e2e/contract/support/observe.ts";
import { useWorld, world } from "../e2e/contract/support/world.ts";

useWorld({ families: families.map(({ name }) => name) });

// The scopes share all their code, so the kinds take them in turn.
const kinds = examples
  .filter(({ title, family, bound }) => title === `${family.name}/${bound.table.kind}`)
  .map((example, index) => ({ ...example, namespaced: index % 2 === 1 }));

/** The values that references resolved to, for use where the objects that they name do not exist. */
function withoutReferences(value) {
  if (Array.isArray(value)) return value.map(withoutReferences);
  if (!isFields(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !/(?<!Secret)Refs?$|Selector$|^crossplane-/.test(key));
  return Object.fromEntries(kept.map(([key, item]) => [key, withoutReferences(item)]));
}

function merged(base, edit) {
  if (!isFields(base) || !isFields(edit)) return edit;
  return { ...base, ...Object.fromEntries(Object.entries(edit).map(([key, item]) => [key, merged(base[key], item)])) };
}

/** Deletes the object, and keeps the provider from seeing AWS from the moment that it has stored the acceptance. */
async function deleteAndHold(tenant: Tenant, object) {
  const isStored = async () => {
    const current = await tenant.get(object);
    return !current || recordOf(current).deleting?.accepted;
  };
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  world.aws.inject({
    account: tenant.account,
    match: ({ mutating, service }) => !mutating && service !== "sts",
    times: Infinity,
    effect: effects.callback("before", async () => (await isStored()) && held),
  });
  await tenant.delete(object);
  await until("the accepted delete to be stored", isStored);
  return release;
}

test.concurrent.for(kinds)("$title turns away a rival in the other scope", async (example) => {
  const { needs, subject, plan, namespaced } = example;
  const tenant = await Tenant.open(world, { namespaced });
  const { object: holder } = await launchExample(tenant, example);
  const other = await neighbourOf(tenant, !namespaced);
  await other.launch(...needs.filter(({ kind }) => kind === "Secret"));
  // With the edit, a rival that got through would have something to write.
  const forProvider = withoutReferences(merged(holder.spec.forProvider, plan.edit ?? {}));
  const metadata = { name: "rival", annotations: importing(externalNameOf(holder)) };
  await expectTurnedAway(other, { ...subject, metadata, spec: { forProvider } }, holder);
  expect(tenant.isReady(await lookAgain(tenant, holder))).toBe(true);
});

test.concurrent.for(kinds)("$title leaves a successor alone once its delete was accepted", async (example) => {
  const { bound, namespaced } = example;
  const tenant = await Tenant.open(world, { namespaced });
  const { object, create } = await launchExample(tenant, example);
  const [count, from] = [tenant.inventory(object).length, tenant.writes.length];
  const release = await deleteAndHold(tenant, object);
  // A setting is never gone: it is put back once, or left as it is.
  if (bound.table.recovery === "setting") expect(tenant.writes.length - from).toBeLessThanOrEqual(1);
  else expect(tenant.inventory(object)).toHaveLength(count - 1);

  const wasLeft = tenant.writes.length === from;
  if (!wasLeft) await createByHand(tenant, create);
  const guard = noWrites(tenant);
  release();
  await guarded(guard, tenant.gone(object));
  expect(tenant.inventory(object)).toHaveLength(count);
});

test.concurrent.for(kinds)("$title takes its resource up again after kubectl replace", async (example) => {
  const { subject, namespaced } = example;
  const tenant = await Tenant.open(world, { namespaced });
  const { object } = await launchExample(tenant, example);
  const guard = noWrites(tenant);
  await replace(tenant, tenant.own(subject));
  await guarded(guard, takenUpAgain(tenant, object));
  const after = await guarded(guard, lookAgain(tenant, object));
  expect(tenant.isReady(after)).toBe(true);
  expect(externalNameOf(after)).toBe(externalNameOf(object));
  expect(recordOf(after).created, "the record of the create").toBe(recordOf(object).created);
  expect(recordOf(after)).toEqual(recordOf(object));
});
