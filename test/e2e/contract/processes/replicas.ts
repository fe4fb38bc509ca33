import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LEASES } from "@hawser/kube";
import { effects, PROVIDER_NAMESPACE } from "@hawser/sandbox";
import { externalNameOf, until } from "@hawser/testkit";
import { makeTempFolder } from "@hawser/toolchain";
import { describe, expect, test } from "vitest";
import { api, roleIn, submit } from "../support/manifests.ts";
import { callsOf, logged } from "../support/observe.ts";
import { IN_TURN, startReplica } from "../support/replicas.ts";
import { namespacedTenant, world } from "../support/world.ts";

const LEASE = { namespace: PROVIDER_NAMESPACE, name: "crossplane-leader-election-provider-aws-apigatewayv2" };
const ELECTED = { args: ["-l", "--lease-duration", "6s", "--renew-deadline", "5s", "--retry-period", "250ms"] };

/** Holds the answer to the account's next such call, which has taken effect by then. */
function holdAnswer(account: string, operation: string) {
  let release = () => undefined as unknown;
  const held = new Promise<void>((resolve) => (release = resolve));
  const { firstHit } = world.aws.inject({ account, operation, effect: effects.callback("after", () => held) });
  return { reached: firstHit, release };
}

describe.concurrent("replicas", () => {
  test("SIGTERM during a create saves the id and exits 0", IN_TURN, async (context) => {
    const provider = await startReplica(context, "apigatewayv2");
    const tenant = await namespacedTenant();
    const create = holdAnswer(tenant.account, "CreateApi");
    const object = await submit(tenant, api());
    await create.reached;
    const stopped = provider.stop();
    await until("idle controllers to stop", () => logged(provider, "controller stopped"));
    create.release();
    expect(await stopped).toBe(0);
    expect(tenant.inventory().map(({ id }) => id)).toEqual([externalNameOf(await tenant.get(object))]);

    await provider.start();
    await tenant.ready(object);
    expect(callsOf(tenant, "CreateApi")).toHaveLength(1);
  });

  test("a frozen leader writes nothing on waking, and a deposed one exits", IN_TURN, async (context) => {
    const first = await startReplica(context, "apigatewayv2", ELECTED);
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const second = await startReplica(context, "apigatewayv2", ELECTED);
    await until("the second to stand by", () => logged(second, "Waiting to become leader"));

    // It freezes with an edit in hand and the answer that calls for an update on its way.
    const read = holdAnswer(tenant.account, "GetApi");
    await tenant.edit(object, { description: "outdated" });
    await read.reached;
    expect(logged(second, "controller started")).toBe(0);
    process.kill(first.pid!, "SIGSTOP");
    read.release();
    await tenant.edit(object, { description: "current" });
    const { metadata } = await tenant.ready(object);
    const before = tenant.writes.length;
    process.kill(first.pid!, "SIGCONT");
    expect((await first.exited())?.code).toBe(1);
    await world.aws.idle(tenant.account);
    expect(tenant.writes.slice(before)).toEqual([]);
    expect((await tenant.get(object)).metadata.resourceVersion).toBe(metadata.resourceVersion);

    await world.client.mergePatch(LEASES, LEASE, { spec: { holderIdentity: "another replica" } });
    expect((await second.exited())?.code).toBe(1);
  });

  test("many objects on IRSA and a role chain cost one STS call a hop per token", IN_TURN, async (context) => {
    const folder = makeTempFolder("token");
    context.onTestFinished(() => folder.remove());
    const path = join(folder.path, "token");
    writeFileSync(path, "first-token");
    // Without an endpoint of its own, the config follows the provider's AWS_ENDPOINT_URL to the stand-in.
    const tenant = await namespacedTenant((account) => ({
      credentials: { source: "IRSA" },
      assumeRoleChain: [roleIn(account, "hub"), roleIn(account, "work")],
      endpoint: undefined,
    }));
    const irsa = { AWS_ROLE_ARN: roleIn(tenant.account, "irsa").roleARN, AWS_WEB_IDENTITY_TOKEN_FILE: path };
    const env = { ...irsa, AWS_ACCESS_KEY_ID: "", AWS_SECRET_ACCESS_KEY: "" };
    await startReplica(context, "apigatewayv2", { env });
    const launch = (prefix: string, length: number) =>
      tenant.launch(...Array.from({ length }, (_, index) => api({ name: `${prefix}-${index}` })));
    const tokens = () => callsOf(tenant, "AssumeRoleWithWebIdentity").map(({ input }) => input.WebIdentityToken);
    const assumed = () => callsOf(tenant, "AssumeRole").filter(({ status }) => status === 200);

    await launch("early", 40);
    expect([tokens(), assumed().length, callsOf(tenant, "GetCallerIdentity").length]).toEqual([["first-token"], 2, 1]);
    writeFileSync(path, "second-token");
    world.aws.expireTokens(tenant.account);
    await launch("late", 10);
    expect([tokens(), assumed().length]).toEqual([["first-token", "second-token"], 4]);
  });
});
