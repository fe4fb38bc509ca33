import * as sdk from "@aws-sdk/client-sns";
import { expect, test, vi } from "vitest";
import { entryOf, refused, startForTests } from "../test/harness.ts";
import { motoService, type Service, timingsOf } from "./index.ts";
import { queryProtocol } from "./wire/query.ts";

const topics = (name: string): Service =>
  motoService({ name, sdk, Client: sdk.SNS, notFound: "NotFoundException", inventory: {} });
const sns = topics("sns");
/** These sign as SNS does. One has another API version, as ELB has beside ELBv2, and one is its twin, like DocumentDB. */
const older = { ...topics("older"), protocol: queryProtocol(sns.protocol.model, { version: "2001-01-01" }) };
const twin = { ...topics("twin"), sdkName: "secrets-manager" };
const unused = { name: "unused", signingName: "unused", load: vi.fn() };
const misnamed = entryOf(sns, { name: "misnamed", signingName: "misnamed" });

const { aws, newAccount } = await startForTests(
  [...[older, twin, sns].map((service) => entryOf(service)), unused, misnamed],
  (config) => ({ client: new sdk.SNS(config) }),
);

function send(signingName: string, version: string, agent: string): Promise<Response> {
  const authorization = `AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/${signingName}/aws4_request, Signature=0`;
  const headers = { authorization, "user-agent": agent, "content-type": "application/x-www-form-urlencoded" };
  return fetch(aws.endpoint, { method: "POST", headers, body: `Action=ListTopics&Version=${version}` });
}

test.each([
  ["2010-03-31", "aws-sdk-js/3 api/secretsmanager#3.1.0", "twin"],
  ["2010-03-31", "aws-cli/2 md/command#secrets-manager.list-topics", "twin"],
  ["2010-03-31", "curl", "sns"],
  ["2001-01-01", "aws-sdk-js/3 api/secretsmanager#3.1.0", "older"],
])("of services that sign alike, version %s from %s goes to %s", async (version, agent, service) => {
  expect(await (await send("sns", version, agent)).text()).toContain("<ListTopicsResponse");
  expect(aws.calls.at(-1)?.service).toBe(service);
});

test("a service that nobody calls is not loaded", async () => {
  const { client, calls } = newAccount();
  await refused(client.getTopicAttributes({ TopicArn: "arn:aws:sns:us-east-1:1:a" }), "NotFoundException");
  aws.inventory();
  await aws.runMaintenanceWindow();
  expect(calls()).toMatchObject([{ service: "sns" }]);
  expect(unused.load).not.toHaveBeenCalled();
});

test("a service that disagrees with its facts says so", async () => {
  const response = await send("misnamed", "2010-03-31", "curl");
  expect([response.status, await response.text()]).toEqual([501, expect.stringContaining("service.json of misnamed")]);
});

test("services add their timings, and cannot share a name for one", () => {
  const slow = { name: "slow", signingName: "slow", durations: { building: 5 }, lags: { settling: null } };
  expect(timingsOf([slow])).toEqual({
    usual: { readLag: 0, tokenLifetime: Infinity, building: 5, settling: Infinity },
    instant: { readLag: 0, tokenLifetime: Infinity, building: 0, settling: 0 },
    durations: ["building"],
  });
  expect(() => timingsOf([slow, { ...slow, name: "other" }])).toThrow(/building of other/);
});
