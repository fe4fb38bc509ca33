/** What takes providers with flags of their own: shards, pacing and restarts. */
import { LEASES } from "@hawser/kube";
import { conditionOf } from "@hawser/runtime";
import { effects, PROVIDER_NAMESPACE } from "@hawser/sandbox";
import { exampleOf, externalNameOf, recordOf, SETTLE_MS, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, cluster, integration, submit, subnetGroup } from "../contract/support/manifests.ts";
import { callsOf, logged } from "../contract/support/observe.ts";
import { startReplica } from "../contract/support/replicas.ts";
import { namespacedTenant, useWorld, world } from "../contract/support/world.ts";

useWorld({ families: ["apigatewayv2", "ecs", "rds"], startProviders: false });

/** Holds the account's next such call, before or after it takes effect. */
function hold(account: string, operation: string, when: "before" | "after") {
  let release = (_how?: "drop") => undefined as unknown;
  const held = new Promise<"drop" | undefined>((resolve) => (release = resolve));
  const { firstHit } = world.aws.inject({ account, operation, effect: effects.callback(when, () => held) });
  return { reached: firstHit, release };
}

describe("shards", () => {
  const shard = (context, name: string) =>
    startReplica(context, "apigatewayv2", {
      args: ["-l", "--retry-period", "250ms", "--watch-label-selector", `shard=${name}`],
    });
  const passes = (provider, { kind, metadata: { name, namespace } }) =>
    logged(provider, "reconciled", { kind, name, namespace });

  test("lead side by side, keep to their own objects, and see each other's in references", async (context) => {
    const [a, b] = await Promise.all([shard(context, "a"), shard(context, "b")]);
    const tenant = await namespacedTenant();
    const nobodys = await submit(tenant, api({ name: "nobodys" }));
    const [parent, child] = await tenant.launch(
      api({ labels: { shard: "a" } }),
      integration({ labels: { shard: "b" } }),
    );
    expect(child.spec.forProvider.apiId).toBe(externalNameOf(parent));
    expect([passes(a, child), passes(b, parent), (await tenant.get(nobodys)).status]).toEqual([0, 0, undefined]);
    const leases = await world.client.list<any>(LEASES, { namespace: PROVIDER_NAMESPACE });
    expect(new Set(leases.map(({ spec }) => spec.holderIdentity)).size).toBe(2);
    await Promise.all([a.stop(), b.stop()]);
  });

  test("make one resource of an object that moves between them in the middle of its create", async (context) => {
    const [, b] = await Promise.all([shard(context, "a"), shard(context, "b")]);
    const moves = (["before", "after"] as const).flatMap((when) =>
      ([undefined, "drop"] as const).flatMap((end) => [false, true].map((late) => ({ when, end, late }))),
    );
    await Promise.all(
      moves.map(async ({ when, end, late }) => {
        const tenant = await namespacedTenant();
        await tenant.launch(api({ labels: { shard: "a" } }));
        const create = hold(tenant.account, "CreateIntegration", when);
        const object = await submit(tenant, integration({ labels: { shard: "a" } }));
        await create.reached;
        await tenant.patch(object, { metadata: { labels: { shard: "b" } } });
        await until("the other shard to take it up", () => passes(b, object));
        // The first shard's request or answer outlasts the settling time, so the second goes on without it.
        if (late) await tenant.when(object, "to hold a resource", (current) => recordOf(current).id);
        create.release(end);
        await world.aws.idle(tenant.account);
        await tenant.ready(object);
        const { id } = recordOf(
          await tenant.when(object, "to have no twin", (current) => !recordOf(current).leftovers),
        );
        await until("one integration", () => tenant.inventory(object).length === 1, 20 * SETTLE_MS);
        expect(tenant.inventory(object).map((each) => each.id)).toEqual([id]);
        if (when === "after") expect(callsOf(tenant, "CreateIntegration")).toHaveLength(1);
        await tenant.remove(object);
        expect(tenant.inventory(object)).toEqual([]);
      }),
    );
  });
});

test("a create that is far from its turn waits, says so, and has stored no intent", async (context) => {
  await startReplica(context, "apigatewayv2", { args: ["--aws-rate-scale", "1", "--watch-label-selector", "paced"] });
  const tenant = await namespacedTenant();
  const { subject } = exampleOf("apigatewayv2/DomainName");
  const domain = (name: string) => ({ ...subject, metadata: { name, labels: { paced: "yes" } } });
  await tenant.launch(domain("first.example.com"));
  const second = await submit(tenant, domain("second.example.com"));
  await tenant.says(second, "Ready", /Waiting for its turn under AWS's rate limit for CreateDomainName/);
  const waiting = await tenant.get(second);
  expect([conditionOf(waiting, "Synced")?.status, recordOf(waiting).attempt]).toEqual(["True", undefined]);
  expect(callsOf(tenant, "CreateDomainName")).toHaveLength(1);
  await tenant.ready(second);
  expect(callsOf(tenant, "CreateDomainName")).toHaveLength(2);
});

test.concurrent.for([
  { family: "ecs", manifest: cluster, write: "TagResource" },
  { family: "rds", manifest: subnetGroup, write: "AddTagsToResource" },
])(
  "after a restart, an edit in $family goes ahead of the first polls",
  async ({ family, manifest, write }, context) => {
    const provider = await startReplica(context, family);
    const tenant = await namespacedTenant();
    const objects = await tenant.launch(
      ...Array.from({ length: 40 }, (_, index) => manifest({ name: `n${10 + index}` })),
    );
    await provider.kill();
    await tenant.edit(objects.at(-1), { tags: { edited: "while-down" } });
    const polled = () => logged(provider, "reconciled");
    const before = polled();
    // Ten passes at once and then one a second, so polling them all would take half a minute.
    await provider.start({ args: ["--max-reconcile-rate", "1"] });
    await until("the first edit", () => callsOf(tenant, write).length === 1);
    await tenant.edit(objects.at(-2), { tags: { edited: "while-polling" } });
    await until("the second edit", () => callsOf(tenant, write).length === 2);
    expect(polled() - before).toBeLessThan(30);
  },
);
