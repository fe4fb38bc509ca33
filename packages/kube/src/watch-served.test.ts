import { expect, it, onTestFinished } from "vitest";
import { custom, eventually, useCluster } from "../test/cluster.ts";
import { answer } from "../test/proxy.ts";
import { CRDS, qualifiedName, watchServed, type Resource, type WatchServedOptions } from "./index.ts";

const cluster = useCluster();

async function setUp(user: string, resources: Resource[], options: Partial<WatchServedOptions>) {
  const { client, proxy, log } = await cluster.connect(user);
  const calls: string[] = [];
  const watch = watchServed(client, resources, {
    log,
    onServed: ({ kind }) => calls.push(`+${kind}`),
    onGone: ({ kind }) => calls.push(`-${kind}`),
    ...options,
  });
  onTestFinished(() => watch.stop());
  return { watch, calls, proxy, log };
}

it.each([
  ["watching CRDs", "root", 600_000],
  ["polling discovery where that is forbidden", "nobody", 100],
])("reports a type coming, going and returning by %s", async (_, user, pollMs) => {
  const [early, late] = [custom("Early", `${user}.test`), custom("Late", `${user}.test`)];
  await cluster.install(early);
  const { calls, proxy, log } = await setUp(user, [early, late], { pollMs });
  await eventually(() => expect(calls).toEqual(["+Early"]));
  await cluster.install(late);
  await eventually(() => expect(calls).toContain("+Late"));
  await cluster.admin.delete(CRDS, { name: qualifiedName(late) });
  await eventually(() => expect(calls).toContain("-Late"));
  await eventually(() => cluster.install(late));
  await eventually(() => expect(calls).toEqual(["+Early", "+Late", "-Late", "+Late"]));
  expect(proxy.openWatches()).toBe(user === "root" ? 1 : 0);
  expect(log.warn).not.toHaveBeenCalled();
});

it("takes neither an outage nor one stray 404 for a type's going, and fails its health meanwhile", async () => {
  const resource = custom("Steady");
  await cluster.install(resource);
  const { watch, calls, proxy } = await setUp("nobody", [resource], { pollMs: 100, unhealthyAfterMs: 100 });
  await eventually(() => expect(calls).toEqual(["+Steady"]));
  proxy.intercept = (_, response) => answer(response, 503);
  await eventually(() => expect(watch.health()).toContain("HTTP 503"));

  const before = proxy.seen.length;
  proxy.intercept = (_, response) => proxy.seen.length === before + 1 && answer(response, 404);
  await eventually(() => expect(proxy.seen.length).toBeGreaterThan(before + 3));
  expect([watch.health(), calls]).toEqual([undefined, ["+Steady"]]);
});
