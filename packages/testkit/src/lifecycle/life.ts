/** The life that every kind must be able to lead, run on each of its examples against the built provider. */
import { canonicalPolicy } from "@hawser/binding";
import { ANNOTATIONS } from "@hawser/runtime";
import { expect } from "vitest";
import type { Example } from "../support/examples.ts";
import { suiteFactsOf } from "../support/family-facts.ts";
import { expectIssuedSecrets, expectSetting } from "../support/outcomes.ts";
import { externalNameOf, recordOf, Tenant } from "../support/tenant.ts";
import { createAlsoUpdates, createCallsOf, onlyWaits } from "../support/traits.ts";
import { until, type World } from "../support/world.ts";

export async function lifecycle(world: World, example: Example, namespaced: boolean) {
  const { bound, plan } = example;
  const tenant = await Tenant.open(world, { namespaced });
  const needs = await tenant.launch(...example.needs);
  const baseline = tenant.inventory(example.subject);
  const mine = () => tenant.inventory(example.subject).filter(({ id }) => !baseline.some((other) => other.id === id));
  const createsBefore = tenant.accepted(...createCallsOf(bound)).length;

  const [created] = await tenant.launch(example.subject);
  const creates = tenant.accepted(...createCallsOf(bound)).length - createsBefore;
  // Taking the token out again is an update.
  const tidiesByCreating = createAlsoUpdates(bound) && typeof bound.config.token === "object";
  expect(creates, "accepted creates").toBe(onlyWaits(bound) ? 0 : tidiesByCreating ? 2 : 1);
  expect(mine()).toHaveLength(plan.uncounted ? 0 : 1);
  await expectSetting(tenant, example, created.spec.forProvider, "created");
  await expectIssuedSecrets(tenant, example, created);
  expect(JSON.stringify([mine(), created.spec, created.status])).not.toMatch(/hawser\.dev\/create-token|\[hawser:/);
  expect(await tenant.writesOver(created), "quiet after the create").toEqual([]);

  if (plan.edit) await updateAndRepair(tenant, example, created);
  const imported = await importByExternalName(tenant, example, await tenant.ready(created));

  await tenant.remove(imported);
  expect(mine()).toEqual([]);
  const isReset = plan.setting?.deleted !== undefined;
  await expectSetting(tenant, example, created.spec.forProvider, isReset ? "deleted" : "created");
  await tenant.remove(...needs.toReversed());
  const left = (await suiteFactsOf(example.family.name)).leftByDesign?.(tenant) ?? [];
  expect(tenant.inventory().filter(({ id }) => !left.includes(id))).toEqual([]);
}

/** AWS respells a policy document. */
const byMeaning = (value: unknown) =>
  typeof value === "string" && /^\s*\{.*"Statement"/s.test(value) ? canonicalPolicy(value) : value;

async function updateAndRepair(tenant: Tenant, example: Example, created) {
  const { bound, plan } = example;
  const edit = plan.edit!;
  const readable = Object.keys(edit).filter((name) => name in created.status.atProvider);
  const edited = (values) => Object.fromEntries(readable.map((name) => [name, byMeaning(values[name])]));
  const shows = (values) => (object) => expect(edited(object.status.atProvider)).toMatchObject(edited(values));
  const original = Object.fromEntries(Object.keys(edit).map((name) => [name, created.spec.forProvider[name]]));
  expect(Object.values(original), "the example must set each field that its plan edits").not.toContain(undefined);

  const before = tenant.writes.length;
  await tenant.edit(created, edit);
  shows(edit)(await tenant.ready(created));
  const calls = tenant.writes.slice(before).filter(({ accepted }) => accepted);
  expect(calls).not.toEqual([]);
  await expectSetting(tenant, example, created.spec.forProvider, "edited");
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
  const isRevised = bound.config.update === "newRevision";
  // A revision cannot be changed by hand, but for its tags.
  if (isRevised && !bound.table.tags) return;
  const drift = isRevised
    ? [{ operation: bound.table.tags!.remove.name, input: tagRemoval(bound, restored) }]
    : calls.filter(({ operation }) => !addsToSharedSet(bound, operation));
  await tenant.annotate(created, { [ANNOTATIONS.paused]: "true" });
  await tenant.says(created, "Synced", /ReconcilePaused/);
  for (const { operation, input } of drift) {
    // With our token, AWS would take the request for a repeat and change nothing.
    const theirs = Object.fromEntries(Object.entries(input).filter(([name]) => name !== bound.config.idempotencyToken));
    await tenant.outside(bound.table.family, operation, theirs, created.spec.forProvider.region);
  }
  const drifted = tenant.writes.length;
  await tenant.annotate(created, { [ANNOTATIONS.paused]: null });
  await until("the drift to be repaired", () => tenant.writes.slice(drifted).some(({ accepted }) => accepted));
  const repaired = await tenant.ready(created);
  shows(restored.status.atProvider)(repaired);
  expect(repaired.status.atProvider.tags).toEqual(restored.status.atProvider.tags);
  await expectSetting(tenant, example, created.spec.forProvider, "created");
  expect(recordOf(repaired).id).toBe(recordOf(restored).id);
}

/** What somebody else adds to such a set is theirs, and no drift. */
const addsToSharedSet = ({ config }: Example["bound"], operation: string) =>
  Object.values<any>(config.fields ?? {}).some(({ update }) => update?.shared && update.add.operation === operation);

function tagRemoval({ table: { tags } }: Example["bound"], object) {
  const { arn, asList, keys, keyMember } = tags!.remove;
  const [name, key] = [object.status.atProvider[tags!.by ?? "arn"], "crossplane-name"];
  return { [arn]: asList ? [name] : name, [keys]: [keyMember ? { [keyMember]: key } : key] };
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
