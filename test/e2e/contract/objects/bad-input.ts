import { request } from "node:https";
import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { api, configOf, instance, secretOf, submit, taskDefinition } from "../support/manifests.ts";
import { eventOf, expectCalm } from "../support/observe.ts";
import { namespacedTenant, world } from "../support/world.ts";

describe.concurrent("bad input", () => {
  test("a malformed credentials file is named by line and never quoted, and a messy good one then works", async () => {
    const tenant = await namespacedTenant();
    await tenant.setSecret("aws", { ini: "[default]\nhunter2-pasted-alone\n" });
    const object = await submit(tenant, api());
    await tenant.says(object, "Synced", /connect failed: .*line 2/);
    await eventOf(tenant, object, "CannotConnectToProvider");
    await expectCalm(tenant, object);
    const logs = world.sandbox.provider("apigatewayv2").logs();
    expect(JSON.stringify([await tenant.get(object), await tenant.events(object), logs])).not.toContain("hunter2");

    await tenant.setSecret("aws", { ini: `\uFEFF# saved on Windows\n${tenant.ini}`.replaceAll("\n", "  \r\n") });
    await tenant.ready(object);
    expect(tenant.inventory()).toHaveLength(1);
  });

  const definitions = (containerDefinitions: string) => taskDefinition({ forProvider: { containerDefinitions } });
  const withRecord = (record: string) => api({ annotations: { [ANNOTATIONS.record]: record } });
  test.for([
    ["containerDefinitions that are not JSON", definitions('[{"name": "web",]'), /containerDefinitions.*JSON/],
    ["containerDefinitions that are not a list", definitions('{"name": "web"}'), /containerDefinitions/],
    ["a record that is not JSON", withRecord("{"), /hawser.dev\/record is not valid JSON/],
    ["a record of the wrong shape", withRecord('{"v":1,"owner":"x","id":7}'), /hawser.dev\/record is damaged/],
    ["an unknown region", api({ forProvider: { region: "us-eats-1" } }), /"us-eats-1" is not a known AWS region/],
    [
      "a missing password Secret",
      instance({ forProvider: { autoGeneratePassword: false } }),
      /passwordSecretRef: Secret t\d+\/orders-password does not exist/,
    ],
  ] as const)("%s: a clear condition, no write and no loop", async ([, manifest, message]) => {
    const tenant = await namespacedTenant();
    const object = await submit(tenant, manifest);
    await tenant.says(object, "Synced", message);
    await expectCalm(tenant, object);
    expect(tenant.writes).toEqual([]);
    await tenant.remove(object);
  });

  test("a missing credentials Secret is named, and works once it is made", async () => {
    const tenant = await namespacedTenant();
    await tenant.delete(secretOf(tenant, "aws"));
    const object = await submit(tenant, api());
    await tenant.says(object, "Synced", new RegExp(`Secret ${tenant.name}/aws does not exist`));
    await expectCalm(tenant, object);
    await tenant.setSecret("aws", { ini: tenant.ini });
    await tenant.ready(object);
  });

  test("a missing config is named, and works once it is made", async () => {
    const tenant = await namespacedTenant();
    const object = tenant.own(api());
    object.spec.providerConfigRef.name = "late";
    await tenant.create(object);
    await tenant.says(object, "Synced", new RegExp(`ProviderConfig "late" does not exist in namespace ${tenant.name}`));
    await expectCalm(tenant, object);
    const metadata = { name: "late", namespace: tenant.name };
    await tenant.create({ ...configOf(tenant), metadata, spec: tenant.configSpec });
    await tenant.ready(object);
  });

  test("the webhook refuses an oversized or malformed body, and the provider goes on", async () => {
    const provider = world.sandbox.provider("mq");
    const { pid, webhookPort: port } = provider;
    const post = (body: string, length = body.length) =>
      new Promise((resolve, reject) => {
        const target = { host: "127.0.0.1", port, path: "/convert", ca: world.sandbox.controlPlane.ca, agent: false };
        const sent = request({ ...target, method: "POST", headers: { "content-length": length } }, (response) => {
          resolve(response.statusCode);
          sent.destroy();
        });
        sent.on("error", reject).write(body);
      });
    expect(await post("{", 65 * 2 ** 20)).toBe(413);
    expect(await post("not a review")).toBe(400);
    expect((await fetch(`${provider.healthUrl}/healthz`)).status).toBe(200);
    expect(provider.pid).toBe(pid);
  });
});
