import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { failureOf, refuse, reply, setUp, type Reply } from "../test/stand-in.ts";

const [FIRST, SECOND] = ["111111111111", "222222222222"];
const fromAgent = { credentials: { source: "PodIdentity" }, skip_metadata_api_check: true } as const;
const travel = (minutes: number) => vi.advanceTimersByTime(minutes * 60_000);

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^AWS_(?!SDK_JS|EC2)/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("AWS_CONFIG_FILE", "/dev/null");
  vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", "/dev/null");
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** The agent gives these keys in turn, each for an hour. Only those that start with B are in the second account. */
async function withAgent(...keyIds: string[]) {
  const context = await setUp();
  const { aws } = context;
  vi.stubEnv("AWS_CONTAINER_CREDENTIALS_FULL_URI", aws.url);
  aws.script.other = keyIds.map((AccessKeyId) => (response) => {
    const Expiration = new Date(Date.now() + 3600_000);
    response.end(JSON.stringify({ AccessKeyId, SecretAccessKey: "dummy", Token: "dummy", Expiration }));
  });
  const identify: Reply = (response, request) => {
    const result = `<GetCallerIdentityResult><Account>${request.keyId?.startsWith("B") ? SECOND : FIRST}</Account></GetCallerIdentityResult>`;
    reply(200, `<GetCallerIdentityResponse>${result}</GetCallerIdentityResponse>`)(response, request);
  };
  aws.script.GetCallerIdentity = Array(9).fill(identify);
  const asked = () => aws.of("GetCallerIdentity").map(({ keyId }) => keyId);
  return { ...context, session: await context.connect(fromAgent), asked };
}

it("the environment's account follows its keys, at one call to STS for each", async () => {
  const { session, asked } = await withAgent("A1", "A1", "B1");
  for (const account of [FIRST, FIRST, SECOND]) {
    expect(await Promise.all([session.accountId(), session.accountId()])).toEqual([account, account]);
    await session.call("DescribeDBInstances", {}, { repeatable: true, account });
    travel(61);
  }
  expect(asked()).toEqual(["A1", "B1"]);
});

it("a call for one account is sent with its renewed keys, and never with another's", async () => {
  const { aws, session } = await withAgent("A1", "A2", "B1");
  const options = { repeatable: false, account: await session.accountId() };
  travel(61);
  await session.call("CreateDBInstance", {}, options);
  travel(61);
  const error = await failureOf(session.call("CreateDBInstance", {}, options));
  expect(error).toMatchObject({ code: "AccountChanged", outcome: "none", detail: expect.stringContaining(SECOND) });
  expect(aws.of("CreateDBInstance").map(({ keyId }) => keyId)).toEqual(["A2"]);
});

it("a retry with new keys is held to the account too", async () => {
  const { aws, session } = await withAgent("A1", "B1");
  const options = { repeatable: true, account: await session.accountId() };
  aws.script.DescribeDBInstances = [refuse(403, "ExpiredToken")];
  expect((await failureOf(session.call("DescribeDBInstances", {}, options))).code).toBe("AccountChanged");
  expect(aws.of("DescribeDBInstances")).toHaveLength(1);
});

it("keys that STS calls expired are replaced", async () => {
  const { aws, session } = await withAgent("A1", "B1");
  aws.script.GetCallerIdentity!.unshift(refuse(403, "ExpiredToken"));
  expect(await session.accountId()).toBe(SECOND);
});

it("fixed keys and assumed roles are asked for their account once", async () => {
  const { connect, asked } = await withAgent("A1", "B1");
  const assumeRoleChain = [{ roleARN: `arn:aws:iam::${FIRST}:role/a` }];
  for (const session of [await connect(), await connect({ ...fromAgent, assumeRoleChain })]) {
    for (let round = 0; round < 2; round++) {
      await session.call("DescribeDBInstances", {}, { repeatable: true, account: await session.accountId() });
      travel(61);
    }
  }
  expect(asked()).toEqual(["AKIAFIRST", "ASIA1"]);
});
