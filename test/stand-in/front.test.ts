import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { ECS } from "@aws-sdk/client-ecs";
import { Mq } from "@aws-sdk/client-mq";
import { RDS } from "@aws-sdk/client-rds";
import { STS } from "@aws-sdk/client-sts";
import { defaultAccount, effects, standInServices } from "@hawser/sandbox";
import { refused, startForTests } from "@hawser/stand-in/testing";
import { describe, expect, test } from "vitest";

const { aws, clients, newAccount } = await startForTests(standInServices, (config) => ({
  rds: new RDS(config),
  ecs: new ECS(config),
  mq: new Mq(config),
  gateway: new ApiGatewayV2(config),
  sts: new STS(config),
}));

const api = { Name: "shop", ProtocolType: "HTTP" } as const;
const group = { DBSubnetGroupName: "g", DBSubnetGroupDescription: "<a> & b", SubnetIds: ["subnet-1", "subnet-2"] };
const dropped = /socket hang up|ECONNRESET/;

describe("the call log", () => {
  test("holds decoded input, path and query included, and each outcome", async () => {
    const { account, gateway, rds, calls } = newAccount();
    await refused(gateway.getRoutes({ ApiId: "a/b", MaxResults: "3" }), "NotFoundException");
    const tagged = { ...group, Tags: [{ Key: "k", Value: "v" }] };
    await rds.createDBSubnetGroup(tagged);
    const common = { account, accessKeyId: `TEST${account}`, region: "us-east-1", time: expect.any(Number) };
    expect(calls()).toEqual([
      {
        ...common,
        service: "apigatewayv2",
        operation: "GetRoutes",
        input: { ApiId: "a/b", MaxResults: "3" },
        mutating: false,
        accepted: false,
        status: 404,
        errorCode: "NotFoundException",
      },
      {
        ...common,
        service: "rds",
        operation: "CreateDBSubnetGroup",
        input: tagged,
        mutating: true,
        accepted: true,
        status: 200,
        response: expect.stringContaining("<CreateDBSubnetGroupResult>"),
      },
    ]);
  });

  test("covers operations that go to moto untouched", async () => {
    const { gateway, calls } = newAccount();
    const { ApiId } = await gateway.createApi(api);
    await gateway.createStage({ ApiId, StageName: "live" });
    await refused(gateway.getStage({ ApiId, StageName: "other" }), "NotFoundException");
    expect(calls().slice(1)).toMatchObject([
      { operation: "CreateStage", accepted: true },
      { operation: "GetStage", accepted: false, errorCode: "NotFoundException" },
    ]);
  });

  test("a missing required member is refused, and so is a request for no known service", async () => {
    await refused(
      newAccount().gateway.createApi({ ...api, Name: undefined }),
      "BadRequestException",
      /Name is required/,
    );
    expect((await fetch(aws.endpoint)).status).toBe(501);
  });

  test.each([
    ["apigateway", "/v2/apis", '{"name":"a","protocolType":"REST"}', /ProtocolType must be one of/],
    ["apigateway", "/v2/apis", '{"name":1,"protocolType":"HTTP"}', /Name must be a string/],
    [
      "apigateway",
      "/v2/apis",
      '{"name":"a","protocolType":"HTTP","corsConfiguration":{"x":1}}',
      /no member corsConfiguration.x/,
    ],
    ["rds", "/", "Action=DescribeDBInstances&MaxRecords=many", /MaxRecords must be a number/],
    ["rds", "/", "Action=DescribeDBInstances&Colour=red", /no member Colour/],
  ])("%s refuses %s %s", async (service, path, body, message) => {
    const authorization = `AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/${service}/aws4_request, Signature=0`;
    const response = await fetch(aws.endpoint + path, { method: "POST", headers: { authorization }, body });
    expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(message)]);
  });
});

describe("accounts", () => {
  test("accounts and regions do not see each other", async () => {
    const [one, other] = [newAccount(), newAccount()];
    await one.gateway.createApi({ ...api, Tags: { team: "a" } });
    await clients({ accessKeyId: one.account }, "eu-west-1").rds.createDBSubnetGroup(group);
    expect((await other.gateway.getApis({})).Items).toEqual([]);
    expect((await one.rds.describeDBSubnetGroups({})).DBSubnetGroups).toEqual([]);
    expect(one.names()).toEqual(["API shop", "SubnetGroup g"]);
    expect(aws.inventory({ account: one.account, region: "us-east-1" })).toEqual([
      { service: "apigatewayv2", kind: "API", id: expect.any(String), name: "shop", tags: { team: "a" } },
    ]);
    expect((await clients({ accessKeyId: "test" }).sts.getCallerIdentity({})).Account).toBe(defaultAccount);
  });

  test("a forgotten account starts afresh, in moto too", async () => {
    const { account, ecs, calls, names } = newAccount();
    const definition = { family: "web", containerDefinitions: [{ name: "a", image: "a", memory: 64 }] };
    await ecs.registerTaskDefinition(definition);
    aws.inject({ account, effect: effects.throttling() });
    aws.forget(account);
    expect([names(), calls()]).toEqual([[], []]);
    const { taskDefinition } = await ecs.registerTaskDefinition(definition);
    expect(taskDefinition?.taskDefinitionArn).toBe(`arn:aws:ecs:us-east-1:${account}:task-definition/web:1`);
  });

  test("of simultaneous creates with one key, one wins", async () => {
    const { gateway, accepted } = newAccount();
    const { ApiId } = await gateway.createApi(api);
    await Promise.allSettled([1, 2, 3, 4].map(() => gateway.createRoute({ ApiId, RouteKey: "GET /" })));
    expect(accepted("CreateRoute").filter(Boolean)).toHaveLength(1);
  });

  test("read lag hides new resources from reads only, and does not return once over", async () => {
    const { gateway, rds, ecs, hold, names } = newAccount();
    await rds.createDBSubnetGroup({ ...group, DBSubnetGroupName: "old" });
    const release = hold("readLag");
    const { ApiId } = await gateway.createApi(api);
    await rds.createDBSubnetGroup(group);
    await ecs.createCluster({ clusterName: "c" });
    await refused(gateway.getApi({ ApiId }), "NotFoundException");
    expect((await gateway.getApis({})).Items).toEqual([]);
    expect((await ecs.describeClusters({ clusters: ["c"] })).failures).toMatchObject([{ reason: "MISSING" }]);
    expect((await rds.describeDBSubnetGroups({})).DBSubnetGroups).toMatchObject([{ DBSubnetGroupName: "old" }]);
    await refused(rds.createDBSubnetGroup(group), "DBSubnetGroupAlreadyExistsFault");
    expect(names()).toHaveLength(4);
    release();
    expect((await gateway.getApi({ ApiId })).Name).toBe("shop");
  });
});

describe("faults", () => {
  test("a rule skips, fires its number of times, and touches only what it matches", async () => {
    const { account, gateway, calls } = newAccount();
    const match = ({ input }: { input: Record<string, unknown> }) => input.MaxResults === "1";
    const rule = aws.inject({
      account,
      operation: "GetApis",
      match,
      skip: 1,
      times: 2,
      effect: effects.error("Odd", 418),
    });
    aws.inject({ account, service: "rds", effect: effects.throttling() });
    aws.inject({ account, effect: effects.throttling() }).remove();
    await newAccount().gateway.getApis({ MaxResults: "1" });
    for (const MaxResults of ["1", "2", "1", "1", "1"]) await gateway.getApis({ MaxResults }).catch(() => undefined);
    expect(calls().map(({ status }) => status)).toEqual([200, 200, 418, 418, 200]);
    expect(rule.hits).toBe(2);
    expect(await rule.firstHit).toBe(calls()[2]);
  });

  test.each([
    [
      "throttling",
      ["Throttling", "ThrottlingException", "TooManyRequestsException", "TooManyRequestsException", "Throttling"],
    ],
    [
      "serverError",
      [
        "InternalFailure",
        "ServerException",
        "InternalServerErrorException",
        "InternalServerErrorException",
        "InternalFailure",
      ],
    ],
    [
      "expiredToken",
      ["ExpiredToken", "ExpiredTokenException", "ExpiredTokenException", "ExpiredTokenException", "ExpiredToken"],
    ],
  ] as const)("%s reaches each SDK under that service's code", async (effect, codes) => {
    const { account, rds, ecs, mq, gateway, sts } = newAccount();
    aws.inject({ account, times: Infinity, effect: effects[effect]() });
    const requests = [
      rds.describeDBInstances({}),
      ecs.listClusters({}),
      mq.listBrokers({}),
      gateway.getApis({}),
      sts.getCallerIdentity({}),
    ];
    expect(await Promise.allSettled(requests)).toMatchObject(codes.map((name) => ({ reason: { name } })));
  });

  test.each([
    ["an error before", effects.serverError("before"), /Injected/, false],
    ["an error after", effects.serverError("after"), /Injected/, true],
    ["a drop before", effects.drop("before"), dropped, false],
    ["a drop after", effects.drop("after"), dropped, true],
    ["a callback that drops before", effects.callback("before", () => Promise.resolve("drop")), dropped, false],
  ])("%s fails the client, and the log says whether it took effect", async (_name, effect, message, tookEffect) => {
    const { account, rds, accepted, names } = newAccount();
    aws.inject({ account, effect });
    await expect(rds.createDBSubnetGroup(group)).rejects.toThrow(message);
    expect(accepted("CreateDBSubnetGroup")).toEqual([tookEffect]);
    expect(names()).toHaveLength(Number(tookEffect));
  });

  test("a late request takes effect after its client has been cut off", async () => {
    const { account, rds, calls, names } = newAccount();
    let land!: () => void;
    const landing = new Promise<void>((resolve) => (land = resolve));
    aws.inject({ account, effect: effects.landLate(20) });
    aws.inject({ account, effect: effects.callback("before", () => landing) });
    await expect(rds.createDBSubnetGroup(group)).rejects.toThrow(dropped);
    expect(names()).toEqual([]);
    land();
    await aws.idle(account);
    expect(names()).toEqual(["SubnetGroup g"]);
    expect(calls()).toMatchObject([{ accepted: true, status: undefined }]);
  });

  test("a delayed request is overtaken", async () => {
    const { account, rds } = newAccount();
    const rule = aws.inject({ account, effect: effects.delay(3_600_000) });
    // It ends when the stand-in stops.
    rds.createDBSubnetGroup(group).catch(() => undefined);
    await rule.firstHit;
    await rds.createDBSubnetGroup(group);
    aws.inject({ account, effect: effects.delay(1, "after") });
    expect((await rds.describeDBSubnetGroups({})).DBSubnetGroups).toMatchObject([
      { DBSubnetGroupDescription: "<a> & b" },
    ]);
  });

  test("callbacks run on either side of the change, which outlives a client that dies", async () => {
    const { account, rds, names } = newAccount();
    const client = new AbortController();
    const seen: number[] = [];
    const look = () => {
      seen.push(names().length);
      client.abort();
    };
    aws.inject({ account, effect: effects.callback("before", look) });
    aws.inject({ account, effect: effects.callback("after", look) });
    await refused(rds.createDBSubnetGroup(group, { abortSignal: client.signal }), "AbortError");
    await aws.idle(account);
    expect(seen).toEqual([0, 1]);
  });
});

describe("STS", () => {
  const session = (account: string) => ({
    RoleArn: `arn:aws:iam::${account}:role/path/admin`,
    RoleSessionName: "test",
  });
  const using = ({ Credentials }: any) =>
    clients({ accessKeyId: Credentials.AccessKeyId, sessionToken: Credentials.SessionToken });

  test("assumed keys act in the role's account until they expire", async () => {
    const [caller, owner] = [newAccount(), newAccount()];
    const role = using(await caller.sts.assumeRole(session(owner.account)));
    expect((await role.sts.getCallerIdentity({})).Arn).toBe(`arn:aws:sts::${owner.account}:assumed-role/admin/test`);
    await role.rds.createDBSubnetGroup(group);
    expect([caller.names(), owner.names()]).toEqual([[], ["SubnetGroup g"]]);
    await refused(role.sts.assumeRole({ ...session(owner.account), DurationSeconds: 7200 }), "ValidationError");
    aws.expireTokens(owner.account);
    await refused(role.rds.describeDBInstances({}), "ExpiredToken");
  });

  test("a web identity's keys last for the token lifetime, and need their session token", async () => {
    const { account, sts } = newAccount();
    const assume = () =>
      sts.assumeRoleWithWebIdentity({ ...session(account), WebIdentityToken: "header.body.signature" });
    const lasting = await assume();
    aws.setTiming({ tokenLifetime: 0 }, account);
    await refused(using(await assume()).ecs.listClusters({}), "ExpiredTokenException");
    await using(lasting).ecs.listClusters({});
    await refused(
      clients({ accessKeyId: lasting.Credentials!.AccessKeyId! }).sts.getCallerIdentity({}),
      "InvalidClientTokenId",
    );
  });
});

test("shared timing applies to accounts that have none of their own", async () => {
  const [plain, special] = [newAccount(), newAccount()];
  aws.setTiming({ readLag: 0 }, special.account);
  aws.setTiming({ readLag: Infinity });
  expect(aws.timing.readLag).toBe(Infinity);
  for (const { rds } of [plain, special]) await rds.createDBSubnetGroup(group);
  expect((await plain.rds.describeDBSubnetGroups({})).DBSubnetGroups).toHaveLength(0);
  expect((await special.rds.describeDBSubnetGroups({})).DBSubnetGroups).toHaveLength(1);
  aws.setTiming({ readLag: 0 });
  expect((await plain.rds.describeDBSubnetGroups({})).DBSubnetGroups).toHaveLength(1);
});

test("forgetting every account clears moto, which then serves on", async () => {
  const { ecs } = newAccount();
  for (const account of new Set(aws.calls.map((call) => call.account))) aws.forget(account);
  expect([aws.inventory(), aws.calls]).toEqual([[], []]);
  expect((await ecs.createCluster({ clusterName: "c" })).cluster?.status).toBe("ACTIVE");
});
