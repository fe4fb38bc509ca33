import { expect, test } from "vitest";
import { writesIn } from "./api-server.ts";
import { crediblePolls, drift, gains, median, percentile, range } from "./arithmetic.ts";
import { parseOptions } from "./options.ts";
import { judge } from "./targets/index.ts";

test("a percentile is the value at the nearest rank", () => {
  expect(percentile(range(1, 201).reverse(), 99)).toBe(198);
  expect(percentile([5, 900], 99)).toBe(900);
  expect(median([30, 4, 100])).toBe(30);
  expect(median([])).toBeNaN();
});

test("drift sees a steady rise, and not one spike", () => {
  expect(drift(range(100, 130))).toBeCloseTo(124 / 104 - 1);
  expect(drift([...Array<number>(29).fill(100), 200])).toBe(0);
});

test("no more polls are believed than the time allows", () => {
  expect(crediblePolls(400, 100, 9500, 1000)).toBe(400);
  expect(crediblePolls(2000, 100, 9500, 1000)).toBe(1000);
});

test("writes are counted by what they were for, refused ones too, and the API server's own are not", () => {
  const series = (verb, group, resource, subresource, code, count) =>
    `apiserver_request_total{code="${code}",group="${group}",resource="${resource}",subresource="${subresource}",verb="${verb}"} ${count}`;
  const metrics = [
    series("PATCH", "rds.aws.upbound.io", "instances", "", 200, 3),
    series("PATCH", "rds.aws.upbound.io", "instances", "", 409, 1),
    series("PUT", "rds.aws.upbound.io", "instances", "status", 200, 2),
    series("LIST", "rds.aws.upbound.io", "instances", "", 200, 9),
    series("POST", "aws.upbound.io", "providerconfigusages", "", 201, 1),
    series("POST", "", "secrets", "", 201, 2),
    series("POST", "", "events", "", 201, 5),
    series("PUT", "coordination.k8s.io", "leases", "", 200, 7),
  ].join("\n");
  expect(writesIn(metrics)).toEqual({ object: 4, status: 2, usage: 1, secret: 2, event: 5 });
  expect(gains({ object: 1, status: 2, usage: 1, secret: 2 }, writesIn(metrics))).toEqual({ object: 3, event: 5 });
});

const polling = (changes) => ({
  ...{ objects: 1000, rounds: 3, calls: {}, callsPerPoll: 0.05, unmanagedReturned: 0, cpuMsPerPoll: 1 },
  ...{ firstSweep: { ms: 2000 }, peakMib: 150, warmUpPeakMib: 150, rssMib: [140, 141, 140] },
  ...{ writesAtRest: {}, writesAfterRestart: {} },
  ...changes,
});

function missedWith(atScale) {
  const scale = polling({ objects: 10_000, peakMib: 240, ...atScale });
  const figures = { polls: { Instance: polling({}) }, engine: { Instance: { cpuMsPerPoll: 4, callsPerPoll: 1 } } };
  const rows = judge({ ...figures, scale, idleMib: 100, writes: {}, starts: [] } as any);
  return rows.filter(({ met }) => !met).map(({ measure }) => measure.split(",")[0]);
}

test.each([
  [{}, []],
  [{ callsPerPoll: 0.051 }, ["AWS calls per object per poll"]],
  [{ callsPerPoll: NaN }, ["AWS calls per object per poll"]],
  [{ cpuMsPerPoll: 1.01 }, ["CPU per object per poll", "CPU of a poll per object"]],
  [{ peakMib: 241 }, ["Peak RSS"]],
  [{ peakMib: 601 }, ["Peak RSS", "Peak RSS above idle per object"]],
  [{ rssMib: [200, 205, 211] }, ["RSS rise over 3 polls"]],
  [{ writesAtRest: { status: 1 } }, ["Writes at rest"]],
  [{ writesAfterRestart: { usage: 1 } }, ["Writes after a restart"]],
  [{ firstSweep: { ms: 20_001 } }, ["Time of the first sweep per object"]],
])("figures on their targets, but for %j, miss %j", (changes, missed) => {
  expect(missedWith(changes)).toEqual(missed);
});

const race = (times: number, changes = {}) => ({
  creates: { cpuMs: 10, ms: 20_000, peakMib: 100, ...changes },
  small: polling({ peakMib: 100, cpuMsPerPoll: 4 * times }),
  large: polling({ objects: 10_000, peakMib: times === 1 ? 300 : 209, cpuMsPerPoll: 4 * times }),
});

test.each([
  [{}, []],
  [{ cpuMs: 10.1 }, ["CPU per object from apply to Ready, cluster-scoped"]],
  [{ ms: 20_001 }, ["Until 1,000 databases are Ready, cluster-scoped"]],
  [{ peakMib: 111 }, ["Peak RSS, 1,000 databases"]],
])("creates level with ACK's, but for %j, miss %j", (changes, missed) => {
  const peers = { hawser: race(0.1, changes), namespaced: race(0.1).creates, ack: race(1) };
  const rows = judge({ polls: {}, engine: {}, writes: {}, starts: [], peers } as any);
  expect(rows).toHaveLength(8);
  expect(rows.filter(({ met }) => !met).map(({ measure }) => measure)).toEqual(missed);
});

test.each([
  ["--ack=/no/such/controller", /--ack and --ack-crds go together/],
  ["--only=speed", /--only takes some of writes,/],
  ["--large=10", /--large takes a whole number from 1000/],
  ["--small-poll=soon", /--small-poll takes a duration/],
])("%s is refused", (argument, message) => {
  expect(() => parseOptions([argument])).toThrow(message);
});
