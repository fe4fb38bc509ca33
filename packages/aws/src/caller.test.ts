import { once } from "node:events";
import { inspect } from "node:util";
import { ApiGatewayV2Client, GetApiCommand } from "@aws-sdk/client-apigatewayv2";
import { describe, expect, it, vi } from "vitest";
import { failureOf, hang, ini, refuse, reply, reset, setUp, type Reply } from "../test/stand-in.ts";

const HTML = "<!DOCTYPE html><html><body><h1>Not Found</h1></body></html>";
const unsafe = { repeatable: false };
const cutShort: Reply = (response) =>
  response.writeHead(200, { "content-length": 99 }).write("<Cre", () => response.destroy());

describe("a call that is not repeatable", () => {
  it.each([
    ["a refusal", refuse(400, "InvalidParameterValue"), "InvalidParameterValue", "refused", "none"],
    ["throttling", refuse(400, "Throttling"), "Throttling", "throttled", "none"],
    ["a denial", refuse(403, "AccessDenied"), "AccessDenied", "denied", "none"],
    ["bad keys", refuse(403, "InvalidClientTokenId"), "InvalidClientTokenId", "credentials", "none"],
    ["an expired token", refuse(403, "ExpiredToken"), "ExpiredToken", "credentials", "none"],
    ["a request timeout", refuse(400, "RequestTimeout"), "RequestTimeout", "transient", "unknown"],
    ["a 500", refuse(500, "InternalFailure"), "InternalFailure", "transient", "unknown"],
    ["throttling by 503", refuse(503, "RequestLimitExceeded"), "RequestLimitExceeded", "throttled", "unknown"],
    ["a reset", reset, "ECONNRESET", "transient", "unknown"],
    ["half an answer", cutShort, "ECONNRESET", "transient", "unknown"],
    ["an HTML 404", reply(404, HTML), "UnparseableResponse", "transient", "unknown"],
    ["an empty 404", reply(404, ""), "UnparseableResponse", "transient", "unknown"],
    ["a plain 403", reply(403, "Forbidden"), "UnparseableResponse", "transient", "unknown"],
    ["an HTML 200", reply(200, HTML), "UnparseableResponse", "transient", "unknown"],
    ["a 200 of other XML", reply(200, "<ok/>"), "UnparseableResponse", "transient", "unknown"],
  ])("is sent once and classified after %s", async (_, answer, code, errorClass, outcome) => {
    const { aws, connect } = await setUp();
    aws.script.CreateDBInstance = [answer];
    const error = await failureOf((await connect()).call("CreateDBInstance", {}, unsafe));
    expect(error).toMatchObject({ operation: "CreateDBInstance", code, class: errorClass, outcome });
    expect(aws.seen).toHaveLength(1);
  });

  it("is not repeated for clock skew, though the next call is signed by the server's clock", async () => {
    const { aws, connect } = await setUp();
    const date = "Tue, 01 Jan 2041 12:00:00 GMT";
    aws.script.CreateDBInstance = [refuse(403, "SignatureDoesNotMatch", "Signature expired", { date })];
    const session = await connect();
    const error = await failureOf(session.call("CreateDBInstance", {}, unsafe));
    expect(error).toMatchObject({ class: "transient", outcome: "none" });
    expect(aws.seen).toHaveLength(1);
    await session.call("CreateDBInstance", {}, unsafe);
    expect(aws.seen[1]!.headers["x-amz-date"]).toMatch(/^20410101/);
  });

  it("is not repeated even under retryUnsafeCalls", async () => {
    const { aws, connect } = await setUp({ retryUnsafeCalls: true });
    aws.script.CreateDBInstance = [reset];
    const error = await failureOf((await connect()).call("CreateDBInstance", {}, unsafe));
    expect(error).toMatchObject({ outcome: "unknown" });
    expect(aws.seen).toHaveLength(1);
  });

  it("took no effect if the connection was refused", async () => {
    const { aws, connect } = await setUp();
    aws.stop();
    const error = await failureOf((await connect()).call("CreateDBInstance", {}, unsafe));
    expect(error).toMatchObject({ code: "ECONNREFUSED", class: "transient", outcome: "none" });
  });
});

describe("a repeatable call", () => {
  it("is retried, reports each request, and returns no metadata", async () => {
    const onCall = vi.fn();
    const { aws, read } = await setUp({ onCall });
    aws.script.DescribeDBInstances = [refuse(400, "Throttling"), reply(200, "")];
    expect(await read()).toEqual({ Marker: "answered" });
    expect(onCall.mock.calls.map(([info]) => [info.service, info.operation, info.errorCode])).toEqual([
      ["rds", "DescribeDBInstances", "Throttling"],
      ["rds", "DescribeDBInstances", "UnparseableResponse"],
      ["rds", "DescribeDBInstances", undefined],
    ]);
  });

  it("gives up after three requests", async () => {
    const { aws, read } = await setUp();
    aws.script.DescribeDBInstances = Array(9).fill(refuse(400, "Throttling"));
    expect(await failureOf(read())).toMatchObject({ class: "throttled", outcome: "none" });
    expect(aws.seen).toHaveLength(3);
  });

  it("has an unknown outcome if any try had", async () => {
    const { aws, read } = await setUp();
    aws.script.DescribeDBInstances = [reset, refuse(400, "InvalidDBInstanceState")];
    expect(await failureOf(read())).toMatchObject({ class: "refused", outcome: "unknown" });
  });

  it("shares its socket with other sessions", async () => {
    const { aws, read, secrets } = await setUp();
    await read();
    secrets.aws = ini("AKIASECOND");
    await read();
    expect(aws.seen[1]!.port).toBe(aws.seen[0]!.port);
  });

  it("survives a throwing onCall", async () => {
    const onCall = () => {
      throw new Error("metrics");
    };
    expect(await (await setUp({ onCall })).read()).toEqual({ Marker: "answered" });
  });
});

describe("giving up", () => {
  const hangInBody: Reply = (response) => response.writeHead(200).write("<Cre");

  it.each([hang, hangInBody])("closes the connection on timeout (%#)", async (answer) => {
    const { aws, connect } = await setUp({ timeoutMs: 700 });
    let closed: Promise<unknown> | undefined;
    aws.script.CreateDBInstance = [
      (response, request) => {
        closed = once(response, "close");
        answer(response, request);
      },
    ];
    const error = await failureOf((await connect()).call("CreateDBInstance", {}, unsafe));
    expect(error).toMatchObject({ code: "Timeout", class: "transient", outcome: "unknown" });
    expect(await closed).toEqual([]);
  });

  it("is unknown when aborted in flight, and sends nothing when aborted before", async () => {
    const { aws, connect } = await setUp();
    const controller = new AbortController();
    aws.script.CreateDBInstance = [() => controller.abort()];
    const call = async () => (await connect()).call("CreateDBInstance", {}, { ...unsafe, signal: controller.signal });
    expect(await failureOf(call())).toMatchObject({ code: "Aborted", outcome: "unknown" });
    expect(await failureOf(call())).toMatchObject({ code: "Aborted", outcome: "none" });
    expect(aws.seen).toHaveLength(1);
  });
});

describe("errors", () => {
  it("carry the SDK's code and the wire's", async () => {
    const { aws, read } = await setUp();
    aws.script.DescribeDBInstances = [refuse(404, "DBInstanceNotFound", "DBInstance db not found.")];
    expect(await failureOf(read())).toMatchObject({
      code: "DBInstanceNotFoundFault",
      wireCode: "DBInstanceNotFound",
      status: 404,
      message: "DescribeDBInstances: DBInstanceNotFoundFault: DBInstance db not found.",
    });
  });

  it("hold no secret and nothing that changes with each try", async () => {
    const { aws, connect } = await setUp();
    const echo = "Bad hunter2! for dummy-secret-key (Request ID: 1a-2b). Encoded authorization failure message: Zm9v";
    aws.script.CreateDBInstance = [refuse(400, "InvalidParameterValue", echo)];
    const error = await failureOf(
      (await connect()).call("CreateDBInstance", { MasterUserPassword: "hunter2!" }, unsafe),
    );
    expect(error.message).toBe("CreateDBInstance: InvalidParameterValue: Bad [redacted] for [redacted].");
    expect(inspect(error, { depth: 9, showHidden: true })).not.toMatch(/hunter2|dummy-secret/);
  });

  it("name an operation that was not built in", async () => {
    const error = await failureOf((await (await setUp()).connect()).call("toString", {}, unsafe));
    expect(error).toMatchObject({ code: "UnknownOperation", class: "config", outcome: "none" });
  });

  it("tell a REST service's not-found from any other 404, and from a request that cannot be built", async () => {
    const sdk = { Client: ApiGatewayV2Client, commands: { GetApi: GetApiCommand } };
    const { aws, connect } = await setUp({ service: "apigatewayv2", sdk });
    const typed = { "x-amzn-errortype": "NotFoundException" };
    aws.script.other = [
      reply(404, '{"message":"gone"}', typed),
      reply(404, HTML, typed),
      reply(404, "{}"),
      reply(404, '{"code":404}'),
    ];
    const get = async (input: object) => failureOf((await connect()).call("GetApi", input, unsafe));
    expect(await get({ ApiId: "a" })).toMatchObject({ code: "NotFoundException", outcome: "none", detail: "gone" });
    for (let i = 0; i < 3; i++) expect((await get({ ApiId: "a" })).code).toBe("UnparseableResponse");
    expect(await get({})).toMatchObject({ code: "InvalidRequest", class: "refused", outcome: "none" });
    expect(aws.seen).toHaveLength(4);
  });
});
