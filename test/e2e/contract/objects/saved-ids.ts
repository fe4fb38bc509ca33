import { externalNameOf, until } from "@hawser/testkit";
import { examples, families } from "@hawser/testkit/every-family";
import { describe, expect, test } from "vitest";
import { passesOver } from "../support/observe.ts";
import { namespacedTenant, world } from "../support/world.ts";

const namedByAws = examples.filter(
  ({ title, bound }) => bound.table.recovery !== "name" && title.split("/").length === 2,
);
const SETS = [[], ["Update"], ["Delete"], ["Update", "Delete"]].map((more) => ["Observe", "Create", ...more]);

async function launch({ needs, subject }, managementPolicies: string[]) {
  const tenant = await namespacedTenant();
  await tenant.launch(...needs);
  const [object] = await tenant.launch({ ...subject, spec: { ...subject.spec, managementPolicies } });
  expect(externalNameOf(object)).toBeDefined();
  return { tenant, object, writes: tenant.writes.length };
}

// Not concurrent, and last, since it restarts the providers.
describe("an id that AWS gives", () => {
  test("is saved without LateInitialize, for every kind and policy set, and a restart is quiet", async () => {
    // All at once would slow a small machine's API server past the settling time, and creates would back off.
    const launched: Awaited<ReturnType<typeof launch>>[] = [];
    for (const policies of SETS) {
      launched.push(...(await Promise.all(namedByAws.map((example) => launch(example, policies)))));
    }

    const providers = families.map(({ name }) => world.sandbox.provider(name));
    await Promise.all(providers.map((provider) => provider.kill()));
    const passes = launched.map(({ object }) => passesOver(object));
    await Promise.all(providers.map((provider) => provider.start()));
    for (const [index, { tenant, object, writes }] of launched.entries()) {
      await until(`a pass over ${object.kind}`, () => passesOver(object) > passes[index]!);
      expect(tenant.writes.slice(writes), object.kind).toEqual([]);
      expect((await tenant.get(object)).metadata.resourceVersion, object.kind).toBe(object.metadata.resourceVersion);
    }
  });
});
