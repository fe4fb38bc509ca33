/** The built provider and the built command, where AWS can be reached only through a proxy and under a private authority. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { Tenant, World } from "@hawser/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import {
  behindTls,
  LOGIN,
  privateAuthority,
  scratchFiles,
  startHttpProxy,
} from "../../packages/network/test/corporate-network.ts";
import { asYaml, HAWSER, hawser, manifest, run } from "../cli/operator.ts";

/** Keeps the process from resolving the names that the proxy does. */
const NODE_OPTIONS = `--import=${JSON.stringify(join(projectRoot(), "packages/network/test/loopback-dns.mjs"))}`;
const api = (name: string) => manifest("apigatewayv2/v1beta2/API", name, { name, protocolType: "HTTP" });

let world: World;
beforeAll(async () => {
  world = await World.start({ families: ["apigatewayv2"], startProviders: false });
});
afterAll(() => world.stop());

async function office() {
  const [authority, proxy] = await Promise.all([privateAuthority(), startHttpProxy()]);
  const aws = `https://aws.test:${await behindTls(world.aws.endpoint, authority.pair)}`;
  return { authority, proxy, aws };
}

/** The administrator's kubeconfig, with the API server under a name that is not loopback. */
function kubeconfigAt(host: string) {
  const { kubeconfigPath } = world.sandbox.controlPlane;
  const text = readFileSync(kubeconfigPath, "utf8");
  return scratchFiles()(
    "kubeconfig",
    text.replace(/( +)server: https:\/\/127.0.0.1/, `$1tls-server-name: localhost\n$1server: https://${host}`),
  );
}

describe("a provider", () => {
  async function start(env: Record<string, string>, kubeconfig?: string) {
    const provider = world.sandbox.addReplica("apigatewayv2");
    await provider.start({ env: { NODE_OPTIONS, DEBUG: "*", ...env }, args: ["--debug"], kubeconfig });
    onTestFinished(() => provider.kill());
    return provider;
  }
  const tenantAt = (url: string) =>
    Tenant.open(world, {
      config: (account) => ({
        endpoint: { url: { type: "Static", static: url } },
        assumeRoleChain: [{ roleARN: `arn:aws:iam::${account}:role/through-proxy` }],
      }),
    });

  test("assumes its role, says that the proxy refuses, and creates once when it no longer does", async () => {
    const { authority, proxy, aws } = await office();
    proxy.refuseWith = 403;
    const provider = await start({ HTTPS_PROXY: proxy.url, AWS_CA_BUNDLE: authority.file });
    const tenant = await tenantAt(aws);
    const object = tenant.own(api("shop"));
    await tenant.create(object);
    const refused = await tenant.says(object, "Synced", /ProxyFailed: cannot reach aws\.test .*HTTPS_PROXY.*HTTP 403/);

    proxy.refuseWith = undefined;
    await tenant.ready(object);
    await tenant.delete(object);
    await tenant.gone(object);
    const operations = tenant.calls.map(({ operation }) => operation);
    expect(operations.filter((name) => /^(Assume|Create|Delete)/.test(name))).toEqual([
      "AssumeRole",
      "CreateApi",
      "DeleteApi",
    ]);
    expect(new Set(proxy.seen)).toEqual(new Set(["tunnel aws.test"]));
    expect(provider.logs() + JSON.stringify(refused)).not.toMatch(/hunter2|alice/);
  });

  test("in a pod, keeps its API server direct, and trusts SSL_CERT_DIR behind a proxy with no scheme", async () => {
    const { authority, proxy, aws } = await office();
    const env = { https_proxy: `${LOGIN}@${proxy.address}`, SSL_CERT_DIR: dirname(authority.file) };
    await start({ ...env, KUBERNETES_SERVICE_HOST: "127.0.0.1" }, kubeconfigAt("direct.test"));
    const tenant = await tenantAt(aws);
    const [object] = await tenant.launch(api("shop"));
    expect(new Set(proxy.seen)).toEqual(new Set(["tunnel aws.test"]));
    await tenant.delete(object);
    await tenant.gone(object);
  });

  test("outside a pod, watches its cluster through the proxy, and names a bundle that it cannot read", async () => {
    const { proxy, aws } = await office();
    await start({ HTTPS_PROXY: proxy.url, AWS_CA_BUNDLE: "/absent.pem" }, kubeconfigAt("kube.test"));
    const tenant = await tenantAt(aws);
    const object = tenant.own(api("shop"));
    await tenant.create(object);
    await tenant.says(object, "Synced", /AWS_CA_BUNDLE names "\/absent.pem", which does not exist/);
    expect(new Set(proxy.seen)).toEqual(new Set(["tunnel kube.test"]));
  });
});

describe("the command", () => {
  const IMPORT = ["import", "apigatewayv2"];
  async function atDesk() {
    const at = await office();
    const tenant = await Tenant.open(world);
    await tenant.outside("apigatewayv2", "CreateApi", { Name: "found", ProtocolType: "HTTP" });
    const shell = { NODE_OPTIONS, AWS_ENDPOINT_URL: at.aws, HTTPS_PROXY: at.proxy.url, DEBUG: "*" };
    return {
      ...at,
      tenant,
      type: (args: string[], env: object) => hawser(tenant, args, { env: { ...shell, ...env } }),
    };
  }
  const found = { code: 0, stdout: expect.stringContaining("name: found"), stderr: "" };

  test("trusts each variable, and a profile's ca_bundle unless AWS_CA_BUNDLE is set", async () => {
    const { authority, type } = await atDesk();
    const profileWith = (bundle: string) => scratchFiles()("config", `[default]\nca_bundle = ${bundle}\n`);
    expect(await type(IMPORT, { SSL_CERT_FILE: authority.file })).toEqual(found);
    expect(await type(IMPORT, { AWS_CONFIG_FILE: profileWith(authority.file) })).toEqual(found);
    const AWS_CONFIG_FILE = profileWith("/absent.pem");
    expect(await type(IMPORT, { AWS_CONFIG_FILE, AWS_CA_BUNDLE: authority.file })).toEqual(found);
    expect(await type(IMPORT, { AWS_CONFIG_FILE })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`the AWS profile's ca_bundle names "/absent.pem"`),
    });
  });

  test("reaches the cluster through the proxy, and AWS directly under NO_PROXY", async () => {
    const { authority, aws, proxy, type } = await atDesk();
    const direct = { AWS_ENDPOINT_URL: aws.replace("aws.test", "direct.test"), no_proxy: "10.0.0.0/8, direct.test" };
    const env = { ...direct, SSL_CERT_FILE: authority.file, KUBECONFIG: kubeconfigAt("kube.test") };
    expect(await type(["orphans", "apigatewayv2"], env)).toMatchObject({ code: 0 });
    expect(new Set(proxy.seen)).toEqual(new Set(["tunnel kube.test"]));
  });

  test("follows a kubeconfig's proxy-url", async () => {
    const { proxy, tenant } = await atDesk();
    const text = readFileSync(kubeconfigAt("kube.test"), "utf8").replace(
      /( +)server:/,
      `$1proxy-url: ${proxy.url}\n$&`,
    );
    const env = { NODE_OPTIONS, KUBECONFIG: scratchFiles()("kubeconfig", text) };
    expect(await hawser(tenant, ["orphans", "apigatewayv2"], { env })).toMatchObject({ code: 0 });
    expect(new Set(proxy.seen)).toEqual(new Set(["tunnel kube.test"]));
  });

  test("says what is wrong, and never the proxy's login", async () => {
    const { proxy, type } = await atDesk();
    for (const [env, problem] of [
      [{}, "to trust a private authority, set AWS_CA_BUNDLE or SSL_CERT_FILE"],
      [{ HTTPS_PROXY: proxy.url.replace("hunter2", "hunter2x") }, "(HTTPS_PROXY): it answered HTTP 407"],
      [{ HTTPS_PROXY: `http://alice:hunter2#@${proxy.address}` }, "HTTPS_PROXY is not a proxy's URL"],
    ] as const) {
      const result = await type(IMPORT, env);
      expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(problem) });
      expect(result.stderr).not.toMatch(/hunter2|alice/);
    }
  });

  test("runs its sandbox in a shell whose proxy and bundle are of no use", { timeout: 400_000 }, async () => {
    const proxy = await startHttpProxy();
    const shell = { ...process.env, HTTP_PROXY: proxy.url, HTTPS_PROXY: "bad://proxy", AWS_CA_BUNDLE: "/absent.pem" };
    const file = scratchFiles()("api.yaml", asYaml([api("shop")]));
    const { code, stderr } = await run(process.execPath, [HAWSER, "sandbox", file], {
      ...shell,
      NO_PROXY: "",
      no_proxy: "",
    });
    expect([code, proxy.seen], stderr).toEqual([0, []]);
  });
});
