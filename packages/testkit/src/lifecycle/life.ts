/** The life that every kind must be able to lead, run on each of its examples against the built provider. */
import { ANNOTATIONS } from "@hawser/runtime";
import { expect } from "vitest";
import type { Example } from "../support/examples.ts";
import { externalNameOf, recordOf, Tenant } from "../support/tenant.ts";
import { until, type World } from "../support/world.ts";

export async function lifecycle(world: World, example: Example, namespaced: boolean) {
  const { bound, plan } = example;
  const tenant = await Tenant.open(world, { namespaced });
  const needs = await tenant.launch(...example.needs);
  const baseline = tenant.inventory(example.subject);
  const mine = () => tenant.inventory(example.subject).filter(({ id }) => !baseline.some((other) => other.id === id));
  const createCalls = Object.values(bound.table.create).map(({ name }) => name);
  const createsBefore = tenant.accepted(...createCalls).length;

  const [created] = await tenant.launch(example.subject);
  expect(tenant.accepted(...createCalls)).toHaveLength(createsBefore + 1);
  expect(mine()).toHaveLength(plan.uncounted ? 0 : 1);
  expect(JSON.stringify([mine(), created.spec, created.status])).not.toMatch(/hawser\.dev\/create-token|\[hawser:/);
  expect(await tenant.writesOver(created), "quiet after the create").toEqual([]);

  if (plan.edit) await updateAndRepair(tenant, example, created);
  const imported = await importByExternalName(tenant, example, await tenant.ready(created));

  await tenant.remove(imported);
  expect(mine()).toEqual([]);
  await tenant.remove(...needs.toReversed());
  expect(tenant.inventory().filter(({ id }) => !leftByDesign(tenant).includes(id))).toEqual([]);
}

/** Final snapshots are meant to outlive their databases. */
const leftByDesign = (tenant: Tenant) => tenant.writes.map(({ input }) => input.FinalDBSnapshotIdentifier);

async function updateAndRepair(tenant: Tenant, { bound, plan }: Example, created) {
  const edit = plan.edit!;
  const readable = Object.keys(edit).filter((name) => name in created.status.atProvider);
  const shows = (values) => (object) => {
    expect(object.status.atProvider).toMatchObject(Object.fromEntries(readable.map((name) => [name, values[name]])));
  };
  const original = Object.fromEntries(Object.keys(edit).map((name) => [name, created.spec.forProvider[name]]));
  expect(Object.values(original), "the example must set each field that its plan edits").not.toContain(undefined);

  const before = tenant.writes.length;
  await tenant.edit(created, edit);
  shows(edit)(await tenant.ready(created));
  const calls = tenant.writes.slice(before).filter(({ accepted }) => accepted);
  expect(calls).not.toEqual([]);
  await tenant.when(created, "to have no leftovers", (object) => !recordOf(object).leftovers);
  expect(await tenant.writesOver(created), "quiet after the update").toEqual([]);

  // Someone else now makes the same change by hand, after the spec has gone back.
  const addedKeys = (name) => Object.fromEntries(Object.keys(edit[name] as object).map((key) => [key, null]));
  const isMap = (name) => typeof edit[name] === "object" && !Array.isArray(edit[name]);
  await tenant.edit(
    created,
    Object.fromEntries(
      Object.entries(original).map(([name, value]) => [name, isMap(name) ? { ...addedKeys(name), ...value } : value]),
    ),
  );
  const restored = await tenant.when(
    await tenant.ready(created),
    "to have no leftovers",
    (object) => !recordOf(object).leftovers,
  );
  const drift =
    bound.config.update === "newRevision"
      ? [{ operation: bound.table.tags!.remove.name, input: tagRemoval(bound, restored) }]
      : calls;
  await tenant.annotate(created, { [ANNOTATIONS.paused]: "true" });
  await tenant.says(created, "Synced", /ReconcilePaused/);
  for (const { operation, input } of drift)
    await tenant.outside(bound.table.family, operation, input, created.spec.forProvider.region);
  const drifted = tenant.writes.length;
  await tenant.annotate(created, { [ANNOTATIONS.paused]: null });
  await until("the drift to be repaired", () => tenant.writes.slice(drifted).some(({ accepted }) => accepted));
  const repaired = await tenant.ready(created);
  shows(restored.status.atProvider)(repaired);
  expect(repaired.status.atProvider.tags).toEqual(restored.status.atProvider.tags);
  expect(recordOf(repaired).id).toBe(recordOf(restored).id);
}

function tagRemoval({ table: { tags } }: Example["bound"], object) {
  return { [tags!.remove.arn]: object.status.atProvider.arn, [tags!.remove.keys]: ["crossplane-name"] };
}

/** A new object with the same manifest and the external name takes over, and writes nothing to AWS. */
async function importByExternalName(tenant: Tenant, { subject }: Example, held) {
  await tenant.orphan(held);
  const before = tenant.writes.length;
  const annotations = { [ANNOTATIONS.externalName]: externalNameOf(held) };
  const [imported] = await tenant.launch({ ...subject, metadata: { ...subject.metadata, annotations } });
  expect(recordOf(imported).id).toBe(recordOf(held).id);
  expect(await tenant.writesOver(imported, 2), "quiet after the import").toEqual([]);
  expect(tenant.writes.slice(before)).toEqual([]);
  return imported;
}
