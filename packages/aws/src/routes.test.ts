import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname } from "node:path";
import { inspect } from "node:util";
import { ApiGatewayV2Client, CreateApiCommand } from "@aws-sdk/client-apigatewayv2";
import { CopyDBSnapshotCommand, RDSClient } from "@aws-sdk/client-rds";
import { freePort } from "@hawser/toolchain";
import { describe, expect, it, vi } from "vitest";
import {
  behindTls,
  LOGIN,
  privateAuthority,
  scratchFiles,
  setNetwork,
  startHttpProxy,
  startSocksProxy,
} from "../../network/test/corporate-network.ts";
import { failureOf, reply, setUp, startStandIn } from "../test/stand-in.ts";
import { preferGivenUrl } from "./fips.ts";
import type { AwsConnectorOptions } from "./index.ts";

/** AWS under a private authority. `open` makes a connector under some variables. */
async function office() {
  const [aws, authority, proxy] = await Promise.all([startStandIn(), privateAuthority(), startHttpProxy()]);
  const port = await behindTls(aws.url, authority.pair);
  const urls = { secure: `https://aws.test:${port}`, plain: aws.url.replace("127.0.0.1", "aws.test") };
  const open = async (env: Record<string, string>, url = urls.secure, options?: Partial<AwsConnectorOptions>) => {
    setNetwork(env);
    const session = await (await setUp(options)).connect({ endpoint: { url: { type: "Static", static: url } } });
    const read = () => session.call("DescribeDBInstances", {}, { repeatable: true });
    return { session, read, create: () => session.call("CreateDBInstance", {}, { repeatable: false }) };
  };
  const usual = { HTTPS_PROXY: proxy.url, AWS_CA_BUNDLE: authority.file };
  return { aws, authority, proxy, urls, open, usual, direct: `https://direct.test:${port}` };
}
const ANSWER = { Marker: "answered" };

describe("through a proxy", () => {
  it.each(["http", "https", "socks5"])(
    "of scheme %s, reads share a tunnel and each create has its own",
    async (scheme) => {
      const { aws, authority, open, usual } = await office();
      const proxy = await (scheme === "socks5"
        ? startSocksProxy()
        : startHttpProxy(scheme === "https" ? authority.pair : undefined));
      const { read, create } = await open({ ...usual, HTTPS_PROXY: proxy.url });
      for (const call of [read, read, create, create, read]) await call();
      expect(proxy.seen).toEqual(Array(3).fill("tunnel aws.test"));
      expect(aws.seen.map(({ headers }) => headers["proxy-authorization"])).toEqual(Array(5).fill(undefined));
    },
  );

  it("plain HTTP follows HTTP_PROXY, with a form or JSON as its body", async () => {
    const { aws, proxy, urls, open } = await office();
    const env = { http_proxy: `${LOGIN}@${proxy.address}` };
    expect(await (await open(env, urls.plain)).read()).toEqual(ANSWER);
    const sdk = { Client: ApiGatewayV2Client, commands: { CreateApi: CreateApiCommand } };
    aws.script.other = [reply(201, '{"apiId":"made"}')];
    const { session } = await open(env, urls.plain, { service: "apigatewayv2", sdk });
    expect(await session.call("CreateApi", { Name: "é" }, { repeatable: false })).toEqual({ ApiId: "made" });
    expect(Object.keys(aws.seen[1]!.params)).toEqual(['{"name":"é"}']);
    expect(proxy.seen).toEqual(["forward aws.test", "forward aws.test"]);
  });

  it("a copy across regions is presigned with no request to the source", async () => {
    const { aws, proxy, urls, open, usual } = await office();
    const sdk = { Client: RDSClient, commands: { CopyDBSnapshot: CopyDBSnapshotCommand } };
    const { session } = await open(usual, urls.secure, { sdk });
    const input = { SourceDBSnapshotIdentifier: "arn:aws:rds:eu-west-1:123456789012:snapshot:s" };
    await session.call("CopyDBSnapshot", input, { repeatable: false });
    expect(aws.seen[0]!.params.PreSignedUrl).toContain("eu-west-1");
    expect(proxy.seen).toEqual(["tunnel aws.test"]);
  });

  it("NO_PROXY and loopback go direct", async () => {
    const { aws, proxy, direct, open, usual } = await office();
    const env = { ...usual, HTTP_PROXY: proxy.url, NO_PROXY: "10.0.0.0/8,.test" };
    for (const url of [direct, aws.url]) expect(await (await open(env, url)).read()).toEqual(ANSWER);
    expect(proxy.seen).toEqual([]);
  });
});

describe("a create that fails at the proxy", () => {
  type Office = Awaited<ReturnType<typeof office>>;
  const wrongLogin = (url: string) => url.replace("alice", "mallory");
  it.each<[string, (at: Office) => Promise<object> | object, RegExp]>([
    ["is down", async () => ({ HTTPS_PROXY: `${LOGIN}@127.0.0.1:${await freePort()}` }), /ECONNREFUSED/],
    ["refuses the login", ({ proxy }) => ({ HTTPS_PROXY: wrongLogin(proxy.url) }), /HTTP 407, so it needs a user/],
    ["forbids the host", ({ proxy }) => ((proxy.refuseWith = 403), {}), /it answered HTTP 403$/],
    ["cannot connect", ({ proxy }) => ((proxy.refuseWith = 503), {}), /it answered HTTP 503$/],
    [
      "shows an unknown certificate",
      () => ({ AWS_CA_BUNDLE: "" }),
      /; to trust a private authority, set AWS_CA_BUNDLE/,
    ],
    [
      "is SOCKS and refuses",
      async () => ({ HTTPS_PROXY: wrongLogin((await startSocksProxy()).url) }),
      /Authentication/,
    ],
    [
      "is SOCKS and the certificate is unknown",
      async () => ({ HTTPS_PROXY: (await startSocksProxy()).url, AWS_CA_BUNDLE: "" }),
      /set AWS_CA_BUNDLE/,
    ],
  ])("was never sent if that %s", async (_, arrange, problem) => {
    const at = await office();
    const error = await failureOf((await at.open({ ...at.usual, ...(await arrange(at)) })).create());
    expect(error).toMatchObject({ code: "ProxyFailed", class: "transient", outcome: "none" });
    expect(error.detail).toMatch(/^cannot reach aws\.test through the proxy 127\.0\.0\.1:\d+ \(HTTPS_PROXY\): /);
    expect(error.detail).toMatch(problem);
    expect(inspect(error, { depth: 9, showHidden: true })).not.toMatch(/hunter2|alice|mallory/);
    expect(at.aws.seen).toEqual([]);
  });

  it("over plain HTTP, was never sent only if the proxy asked for a login", async () => {
    const { proxy, urls, open } = await office();
    const outcomeWith = async (HTTP_PROXY: string) =>
      (await failureOf((await open({ HTTP_PROXY }, urls.plain)).create())).outcome;
    expect(await outcomeWith(proxy.address)).toBe("none");
    proxy.refuseWith = 502;
    expect(await outcomeWith(proxy.url)).toBe("unknown");
  });

  it("may have happened if the tunnel is cut after the request", async () => {
    const { aws, proxy, open, usual } = await office();
    aws.script.CreateDBInstance = [proxy.cut];
    expect(await failureOf((await open(usual)).create())).toMatchObject({ code: "ECONNRESET", outcome: "unknown" });
    expect(aws.seen).toHaveLength(1);
  });

  it("is not sent late, when the tunnel opens after the call was given up", async () => {
    const { aws, proxy, open, usual } = await office();
    let admit!: (value?: unknown) => void;
    proxy.delay = new Promise((resolve) => (admit = resolve));
    const { session, read } = await open(usual);
    const controller = new AbortController();
    const failed = failureOf(session.call("CreateDBInstance", {}, { repeatable: false, signal: controller.signal }));
    await vi.waitUntil(() => proxy.seen.length > 0, 60_000);
    controller.abort();
    expect((await failed).code).toBe("Aborted");
    admit();
    await read();
    await read();
    expect(aws.of("CreateDBInstance")).toEqual([]);
  });
});

describe("a private authority", () => {
  it("is trusted through each variable, also after a damaged certificate", async () => {
    const { authority, direct, open } = await office();
    const damaged = `-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n${readFileSync(authority.file, "utf8")}`;
    for (const env of <Record<string, string>[]>[
      { AWS_CA_BUNDLE: scratchFiles()("bundle.pem", damaged) },
      { SSL_CERT_FILE: authority.file },
      { SSL_CERT_DIR: dirname(authority.file) },
    ]) {
      expect(await (await open(env, direct)).read()).toEqual(ANSWER);
    }
  });

  it("is refused with the setting that should have held it", async () => {
    const { authority, direct, open } = await office();
    const detailWith = async (env: Record<string, string>) =>
      (await failureOf((await open(env, direct)).create())).detail;
    const other = await privateAuthority();
    expect(await detailWith({ AWS_CA_BUNDLE: other.file, SSL_CERT_FILE: authority.file })).toMatch(
      /not in AWS_CA_BUNDLE$/,
    );
    expect(await detailWith({ SSL_CERT_FILE: `${other.file}x` })).toMatch(
      /SSL_CERT_FILE names ".*x", which does not exist$/,
    );
  });
});

it.each(["HTTPS_PROXY", "AWS_CA_BUNDLE"])(
  "a bad %s is named, sends nothing, and leaves plain loopback alone",
  async (name) => {
    const { aws, open, usual } = await office();
    const env = { ...usual, [name]: "bad://setting" };
    const error = await failureOf((await open(env)).create());
    expect(error).toMatchObject({ code: "InvalidNetworkSetting", class: "config", outcome: "none" });
    expect(error.detail).toMatch(new RegExp(`^${name} `));
    expect(await (await open(env, aws.url)).read()).toEqual(ANSWER);
  },
);

it.each(["AWS_USE_FIPS_ENDPOINT", "AWS_USE_DUALSTACK_ENDPOINT"])("%s gives way to a URL", async (name) => {
  const { aws, read } = await setUp();
  setNetwork({ [name]: "true", AWS_ENDPOINT_URL: aws.url });
  const assumeRoleChain = [{ roleARN: "arn:aws:iam::123456789012:role/a" }];
  expect(await read({ assumeRoleChain })).toEqual(ANSWER);
  expect(await read({ assumeRoleChain, endpoint: undefined })).toEqual(ANSWER);
});

it("AWS_USE_FIPS_ENDPOINT stands for a service that is given no URL", async () => {
  setNetwork({
    AWS_USE_FIPS_ENDPOINT: "true",
    AWS_ENDPOINT_URL: "",
    AWS_ENDPOINT_URL_STS: "http://127.0.0.1",
    AWS_CONFIG_FILE: devNull,
  });
  const { config } = new RDSClient({ region: "us-east-1" });
  preferGivenUrl(config);
  expect(await config.useFipsEndpoint()).toBe(true);
});

it("roles are not assumed at one service's private URL", async () => {
  const [sts, { aws, read }] = await Promise.all([startStandIn(), setUp()]);
  setNetwork({ AWS_ENDPOINT_URL_STS: sts.url });
  await read({
    endpoint: { url: { type: "Static", static: aws.url }, services: ["rds"] },
    assumeRoleChain: [{ roleARN: "arn:aws:iam::123456789012:role/a" }],
    skip_credentials_validation: true,
  });
  expect([sts, aws].map(({ seen }) => seen.map(({ action }) => action))).toEqual([
    ["AssumeRole"],
    ["DescribeDBInstances"],
  ]);
});
