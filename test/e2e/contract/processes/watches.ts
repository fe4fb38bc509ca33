import { exampleOf, SETTLE_MS, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { answer, startProxy } from "../../../../packages/kube/test/proxy.ts";
import { broker, submit } from "../support/manifests.ts";
import { callsOf, logged } from "../support/observe.ts";
import { IN_TURN, startReplica } from "../support/replicas.ts";
import { namespacedTenant, world } from "../support/world.ts";

const named = (name: string) =>
  broker({ name, spec: { writeConnectionSecretToRef: undefined }, forProvider: { brokerName: name } });
const isOfBrokers = ({ url }) => url.pathname.endsWith("/brokers");

async function behindProxy(context, args: string[]) {
  const plane = world.sandbox.controlPlane;
  const proxy = await startProxy(plane, context.onTestFinished);
  const kubeconfig = await plane.kubeconfigFor(world.sandbox.provider("mq").user, { server: proxy.url });
  const provider = await startReplica(context, "mq", { kubeconfig, args });
  const tenant = await namespacedTenant();
  await tenant.launch(...exampleOf("mq/Broker").needs, named("first"));
  return { proxy, provider, tenant };
}

describe.concurrent("watches", () => {
  test("cut, hung and expired watches recover, and a dead one fails the probe", IN_TURN, async (context) => {
    const { proxy, provider, tenant } = await behindProxy(context, ["--watch-unhealthy-after", "4s"]);
    proxy.cut();
    await tenant.launch(named("after-a-cut"));
    proxy.silence();
    await tenant.launch(named("after-a-hang"));

    // History is gone, and the watch stays refused until the provider has listed again.
    const expired = { type: "ERROR", object: { kind: "Status", code: 410, reason: "Expired" } };
    proxy.intercept = (seen, response) => {
      if (!isOfBrokers(seen)) return false;
      if (!seen.isWatch) proxy.intercept = undefined;
      return seen.isWatch && answer(response, 200, expired);
    };
    proxy.cut();
    await tenant.launch(named("after-expiry"));
    expect(proxy.intercept).toBeUndefined();

    const health = () => fetch(`${provider.healthUrl}/healthz`);
    proxy.intercept = (seen, response) => {
      const hangs = seen.isWatch && isOfBrokers(seen);
      if (hangs) response.writeHead(200).flushHeaders();
      return hangs;
    };
    await until("the probe to name the watch", async () => {
      const response = await health();
      return response.status === 500 && (await response.text()).includes("watch of brokers.mq.aws.m.upbound.io");
    });
    const unseen = await submit(tenant, named("while-dead"));
    proxy.intercept = undefined;
    await tenant.ready(unseen);
    await until("the probe to pass", async () => (await health()).ok);
    expect(callsOf(tenant, "CreateBroker")).toHaveLength(5);
  });
});

describe("a slow API server", () => {
  test("holds a create back while its intent is stored too late, and gets it once when that ends", async (context) => {
    const { proxy, tenant } = await behindProxy(context, []);
    const isOfSlow = ({ method, url }) => method === "PATCH" && url.pathname.endsWith("/brokers/slow");
    proxy.lagMs = (seen) => (isOfSlow(seen) ? SETTLE_MS + 100 : 0);
    const slow = await submit(tenant, named("slow"));
    await tenant.says(slow, "Synced", /storing the intent took too long/);
    expect(callsOf(tenant, "CreateBroker")).toHaveLength(1);

    proxy.lagMs = undefined;
    await tenant.ready(slow);
    expect([tenant.inventory(slow).length, callsOf(tenant, "CreateBroker").length]).toEqual([2, 2]);
  });
});

// Not concurrent, and last, since every suite would feel it.
describe("an API server restart", () => {
  test("loses nothing that was made, edited or deleted before the provider got back", async (context) => {
    const { proxy, provider, tenant } = await behindProxy(context, []);
    const [edited, deleted] = await tenant.launch(named("edited"), named("deleted"));
    const starts = logged(provider, "controller started");

    proxy.intercept = (_seen, response) => answer(response, 503);
    await world.sandbox.controlPlane.restartApiServer();
    const made = await submit(tenant, named("made"));
    await tenant.edit(edited, { tags: { edited: "meanwhile" } });
    await tenant.delete(deleted);
    proxy.intercept = undefined;

    await tenant.ready(made);
    expect((await tenant.ready(edited)).status.atProvider.tags.edited).toBe("meanwhile");
    await tenant.gone(deleted);
    expect([tenant.inventory(made).length, callsOf(tenant, "CreateBroker").length]).toEqual([3, 4]);
    expect(logged(provider, "controller started")).toBe(starts);
  });
});
