import { afterEach, describe, expect, it, vi } from "vitest";
import { failureOf, ini, refuse, setUp } from "../test/stand-in.ts";
import { Deferred, RateLimiter, scaleLimits } from "./rate-limiter.ts";

afterEach(() => vi.useRealTimers());

const write = { repeatable: false };
/** One call, and then none for as long as a test lasts. */
const ONCE = [{ burst: 1, perSecond: 0.001 }];

describe("a limiter", () => {
  it("serves writes, then reads that someone waits for, then polls", async () => {
    vi.useFakeTimers();
    const limiter = new RateLimiter([{ burst: 1, perSecond: 1 }]);
    const sent: string[] = [];
    const send = (name: string, admission) => void limiter.admit("Any", admission).then(() => sent.push(name));
    for (const name of ["first", "poll"]) send(name, { repeatable: true, urgent: () => false });
    send("read", { repeatable: true });
    send("write", write);
    await vi.advanceTimersByTimeAsync(3100);
    expect(sent).toEqual(["first", "write", "read", "poll"]);
  });

  it("holds a call to every limit that matches it, and puts off a write whose turn is far", async () => {
    const limiter = new RateLimiter([
      { operations: /^Slow$/, burst: 1, perSecond: 1 / 30 },
      { burst: 3, perSecond: 0.001 },
    ]);
    await limiter.admit("Slow", write);
    const putOff = await failureOf(limiter.admit("Slow", write));
    expect(putOff).toMatchObject({ outcome: "none", retryInMs: expect.closeTo(25_000, -4) });
    await limiter.admit("Other", write);
    await limiter.admit("Other", write);
    await expect(limiter.admit("Other", write)).rejects.toThrow(Deferred);
  });

  it("scales, and is lifted by zero", () => {
    expect([0.5, 0].map((scale) => scaleLimits([{ burst: 40, perSecond: 10 }], scale))).toEqual([
      [{ burst: 20, perSecond: 5 }],
      [],
    ]);
  });
});

describe("a connector", () => {
  it("shares a limit between the credentials of one account, and not between regions", async () => {
    const { aws, connect, secrets } = await setUp({ rateLimits: ONCE });
    const first = await connect();
    secrets.aws = ini("AKIASECOND");
    const [second, elsewhere] = [await connect(), await connect({}, { region: "eu-west-1" })];
    for (const session of [first, second, elsewhere]) await session.accountId();
    await first.call("CreateDBInstance", {}, write);
    await expect(second.call("CreateDBInstance", {}, write)).rejects.toThrow(Deferred);
    await elsewhere.call("CreateDBInstance", {}, write);
    expect(aws.of("CreateDBInstance").map(({ region }) => region)).toEqual(["us-east-1", "eu-west-1"]);
  });

  it("charges an admitted call once", async () => {
    const { aws, connect } = await setUp({ rateLimits: ONCE });
    const session = await connect();
    await session.admit("CreateDBInstance", write);
    await session.call("CreateDBInstance", {}, { ...write, admitted: true });
    expect(aws.seen).toHaveLength(1);
  });

  it("gives up the rest of its burst when AWS throttles one call", async () => {
    const { aws, connect } = await setUp({ rateLimits: [{ burst: 100, perSecond: 0.001 }] });
    aws.script.CreateDBInstance = [refuse(400, "Throttling")];
    const session = await connect();
    expect((await failureOf(session.call("CreateDBInstance", {}, write))).code).toBe("Throttling");
    await expect(session.call("CreateDBInstance", {}, write)).rejects.toThrow(Deferred);
  });

  it("sends nothing for a call that is cancelled while it waits", async () => {
    const { aws, connect, read } = await setUp({ rateLimits: ONCE });
    await read();
    const abort = new AbortController();
    const waiting = failureOf(
      (await connect()).call("DescribeDBInstances", {}, { repeatable: true, signal: abort.signal }),
    );
    abort.abort();
    expect([(await waiting).outcome, aws.seen.length]).toEqual(["none", 1]);
  });
});
