import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { effects } from "@hawser/sandbox";
import { until } from "@hawser/testkit";
import { makeTempFolder } from "@hawser/toolchain";
import { describe, expect, test } from "vitest";
import { api, roleIn, submit } from "../support/manifests.ts";
import { callsOf, expectCalm, lookAgain, polls } from "../support/observe.ts";
import { clusterTenant, namespacedTenant, world } from "../support/world.ts";

const webIdentity = (tokenConfig: object) => (account: string) => ({
  credentials: { source: "WebIdentity", webIdentity: { ...roleIn(account, "web"), tokenConfig } },
});

function tokenFile(onTestFinished, token: string) {
  const folder = makeTempFolder("token");
  onTestFinished(() => folder.remove());
  const path = join(folder.path, "token");
  writeFileSync(path, token);
  return path;
}

describe.concurrent("credentials", () => {
  test("changed keys are used at once, in one pass that writes nothing", async () => {
    const tenant = await namespacedTenant();
    await tenant.launch(api());
    const before = tenant.writes.length;
    await tenant.setSecret("aws", { ini: tenant.ini.replace("AKID", "ROTATED") });
    const rotated = () => callsOf(tenant, "GetApi").filter(({ accessKeyId }) => accessKeyId.startsWith("ROTATED"));
    await until("the new keys to be used", () => rotated().length);
    await polls(2);
    expect(rotated()).toHaveLength(1);
    expect(tenant.writes).toHaveLength(before);
  });

  test("a role chain is assumed in order, with its external id and tags", async () => {
    const target = await namespacedTenant();
    const last = { externalID: "platform", tags: [{ key: "team", value: "data" }], transitiveTagKeys: ["team"] };
    const tenant = await namespacedTenant((account) => ({
      assumeRoleChain: [roleIn(account, "hub"), { ...roleIn(target.account, "target"), ...last }],
    }));
    await tenant.launch(api({ name: "one" }), api({ name: "two" }), api({ name: "three" }));
    expect(callsOf(tenant, "AssumeRole")).toMatchObject([
      { accessKeyId: `AKID${tenant.account}`, input: { RoleArn: roleIn(tenant.account, "hub").roleARN } },
      {
        accessKeyId: expect.stringMatching(/^ASIA/),
        input: { ExternalId: "platform", Tags: [{ Key: "team", Value: "data" }], TransitiveTagKeys: ["team"] },
      },
    ]);
    expect([tenant.inventory().length, target.inventory().length]).toEqual([0, 3]);
  });

  test("a config whose STS calls are throttled says so, and blocks no other", async () => {
    const withRole = (account: string) => ({ assumeRoleChain: [roleIn(account, "work")] });
    const [throttled, healthy] = [await namespacedTenant(withRole), await namespacedTenant(withRole)];
    world.aws.inject({ account: throttled.account, service: "sts", times: Infinity, effect: effects.throttling() });
    const object = await submit(throttled, api());
    await throttled.says(object, "Synced", /AssumeRole: Throttling/);
    await healthy.launch(api());
    await expectCalm(throttled, object);
    await throttled.remove(object);
  });

  test("a web identity token comes from a Secret", async () => {
    const secretRef = { namespace: "ignored", name: "web", key: "token" };
    const tenant = await namespacedTenant(webIdentity({ source: "Secret", secretRef }));
    await tenant.setSecret("web", { token: "token-in-a-secret" });
    await tenant.launch(api());
    const assumed = callsOf(tenant, "AssumeRoleWithWebIdentity");
    expect(assumed).toMatchObject([{ input: { WebIdentityToken: "token-in-a-secret" } }]);
  });

  test("a web identity token file is read again when the keys expire", async ({ onTestFinished }) => {
    const path = tokenFile(onTestFinished, "first-token");
    const tenant = await clusterTenant(webIdentity({ source: "Filesystem", fs: { path } }));
    const [object] = await tenant.launch(api());
    writeFileSync(path, "second-token");
    world.aws.expireTokens(tenant.account);
    await tenant.ready(await lookAgain(tenant, object));
    const tokens = callsOf(tenant, "AssumeRoleWithWebIdentity").map(({ input }) => input.WebIdentityToken);
    expect(tokens).toEqual(["first-token", "second-token"]);
  });

  test("a namespaced config may not name one of the provider's files", async ({ onTestFinished }) => {
    const path = tokenFile(onTestFinished, "the-providers-own");
    const source = webIdentity({ source: "Filesystem", fs: { path } });
    // Without an endpoint of its own, the config follows the provider's AWS_ENDPOINT_URL to the stand-in.
    const tenant = await namespacedTenant((account) => ({ ...source(account), endpoint: undefined }));
    await tenant.says(await submit(tenant, api()), "Synced", /may not name a token file/);
    expect(tenant.calls).toEqual([]);
  });

  test("a namespaced config may not send the provider's credentials to its own endpoint", async () => {
    const tenant = await namespacedTenant(() => ({ credentials: { source: "IRSA" } }));
    await tenant.says(await submit(tenant, api()), "Synced", /may not send the provider's own .* custom endpoint/);
  });
});
