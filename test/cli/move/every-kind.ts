import { boundKindOf, neighbourOf } from "@hawser/testkit";
import { examples } from "@hawser/testkit/every-family";
import { describe, expect, test } from "vitest";
import { clusterTenant } from "../../e2e/contract/support/world.ts";
import { expectMoved, moveUntilCut, onlyOurTags, wordFor } from "./support.ts";

const kinds = examples.filter(({ title, family, bound }) => title === `${family.name}/${bound.table.kind}`);

describe.concurrent("move takes every kind, with all that it refers to", () => {
  test.for(kinds)("$title into a namespace and on to another", async ({ needs, subject }) => {
    const first = await clusterTenant();
    await first.launch(...needs);
    await first.launch(subject);
    const managed = [...needs, subject].filter(boundKindOf).map((manifest) => first.own(manifest));
    let objects = await Promise.all(managed.map((object) => first.ready(object)));
    const [check, inventory] = [onlyOurTags(first), first.inventory().length];

    let namespace: string | undefined;
    for (const tenant of [await neighbourOf(first), await neighbourOf(first)]) {
      const options = { namespace, toNamespace: tenant.name, providerConfig: `ProviderConfig/${tenant.name}` };
      expect(await moveUntilCut(objects.map(wordFor), options, Infinity)).toBe(true);
      objects = await Promise.all(objects.map((object) => expectMoved(tenant, object)));
      namespace = tenant.name;
    }
    check();
    expect(first.inventory()).toHaveLength(inventory);
  });
});
