import { isTrue } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { externalNameOf } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, submit } from "../support/manifests.ts";
import { callsOf, expectCalm, lookAgain } from "../support/observe.ts";
import { namespacedTenant, world } from "../support/world.ts";

describe.concurrent("backing off", () => {
  test("an update that never settles is tried three times, names its field, and yields to a new edit", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const isOurs = ({ input }) => input.Description === "never sticks";
    const undo = () => tenant.outside("apigatewayv2", "UpdateApi", { ApiId: externalNameOf(object), Description: "x" });
    const effect = effects.callback("after", undo);
    world.aws.inject({ account: tenant.account, operation: "UpdateApi", match: isOurs, times: Infinity, effect });

    await tenant.edit(object, { description: "never sticks" });
    await tenant.says(object, "Synced", /description still differs after 3 updates/);
    await expectCalm(tenant, object);
    expect(tenant.writes.filter(isOurs)).toHaveLength(3);

    await tenant.edit(object, { description: "sticks" });
    expect((await tenant.ready(object)).status.atProvider.description).toBe("sticks");
  });

  test("throttled reads back off, and are never taken for absence", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(api());
    const rule = world.aws.inject({ account: tenant.account, times: Infinity, effect: effects.throttling() });
    expect(isTrue(await lookAgain(tenant, object), "Ready")).toBe(true);
    await tenant.says(object, "Synced", /observe failed: .*Rate exceeded/);
    await expectCalm(tenant, object);
    rule.remove();
    await tenant.ready(object);
    expect(callsOf(tenant, "CreateApi")).toHaveLength(1);
  });

  test("an object whose call hangs, and one that fails, delay no other of their kind", async () => {
    const tenant = await namespacedTenant();
    let release = () => undefined as unknown;
    const held = new Promise<void>((resolve) => (release = resolve));
    const rule = world.aws.inject({
      account: tenant.account,
      operation: "CreateApi",
      effect: effects.callback("after", () => held),
    });
    const hung = await submit(tenant, api({ name: "hung" }));
    const call = await rule.firstHit;
    await submit(tenant, api({ name: "broken", forProvider: { region: "nowhere" } }));

    await tenant.launch(api({ name: "healthy" }));
    expect(call.status).toBeUndefined();
    // The call was still awaited: had it timed out, the object would say so.
    expect((await tenant.get(hung)).status?.conditions).toBeUndefined();
    release();
    await tenant.ready(hung);
  });
});
