import { expect } from "vitest";
import type { Example } from "../support/examples.ts";
import { externalNameOf, Tenant } from "../support/tenant.ts";
import { until, type World } from "../support/world.ts";

const SETS = [[], ["Update"], ["Delete"], ["Update", "Delete"]].map((more) => ["Observe", "Create", ...more]);

async function launch(world: World, { needs, subject }: Example, managementPolicies: string[]) {
  const tenant = await Tenant.open(world, { namespaced: true });
  await tenant.launch(...needs);
  const [object] = await tenant.launch({ ...subject, spec: { ...subject.spec, managementPolicies } });
  expect(externalNameOf(object)).toBeDefined();
  return { tenant, object, writes: tenant.writes.length };
}

/** Under every set of management policies that may create, an object has its resource again after a restart. */
export async function expectSavedIds(world: World, family: string, examples: Example[]) {
  // All at once would slow a small machine's API server past the settling time, and creates would back off.
  const launched: Awaited<ReturnType<typeof launch>>[] = [];
  for (const policies of SETS) {
    launched.push(...(await Promise.all(examples.map((example) => launch(world, example, policies)))));
  }

  const provider = world.sandbox.provider(family);
  await provider.kill();
  const passes = launched.map(({ object }) => world.passes.over(object));
  await provider.start();
  for (const [index, { tenant, object, writes }] of launched.entries()) {
    await until(`a pass over ${object.kind}`, () => world.passes.over(object) > passes[index]!);
    expect(tenant.writes.slice(writes), object.kind).toEqual([]);
    expect((await tenant.get(object)).metadata.resourceVersion, object.kind).toBe(object.metadata.resourceVersion);
  }
}
