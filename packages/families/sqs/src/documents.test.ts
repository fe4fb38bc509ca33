import { expect, test } from "vitest";
import { documentCells } from "./documents.ts";

const { policy, redrivePolicy, redriveAllowPolicy } = documentCells;
const json = JSON.stringify;
const allowing = (Action: string, Version?: string) => json({ Version, Statement: [{ Effect: "Allow", Action }] });
const [OLD, NEW] = [allowing("sqs:*", "2008-10-17"), allowing("sqs:*", "2012-10-17")];

test.for([
  ["an adopted queue has another Version", NEW, OLD, { strict: false, neverSent: true }, true],
  ["the spec has no Version", allowing("sqs:*"), NEW, { strict: false }, true],
  ["the Version was edited", NEW, OLD, { strict: true, neverSent: true }, false],
  ["the Version that was sent has drifted", NEW, OLD, { strict: false }, false],
  ["an action differs too", allowing("sqs:SendMessage"), OLD, { strict: false, neverSent: true }, false],
  ["the queue has none", NEW, undefined, { strict: false, neverSent: true }, false],
] as const)("a policy where %s", ([, want, have, sides, expected]) => {
  expect(policy.same(want, have, sides)).toBe(expected);
});

test("a redrive policy's count may be text or left out, and an empty one is none", () => {
  const counting = (maxReceiveCount?: unknown) => json({ maxReceiveCount, deadLetterTargetArn: "arn:failed" });
  expect(redrivePolicy.same(counting("4"), counting(4))).toBe(true);
  expect(redrivePolicy.same(counting(), counting(10))).toBe(true);
  expect(redrivePolicy.same(counting(5), counting(4))).toBe(false);
  expect(redrivePolicy.same("{}", undefined)).toBe(true);
  expect(redrivePolicy.same("{", undefined)).toBe(false);
});

test("the source queues are a set", () => {
  const from = (...sourceQueueArns: string[]) => json({ redrivePermission: "byQueue", sourceQueueArns });
  expect(redriveAllowPolicy.same(from("a", "b"), from("b", "a"))).toBe(true);
  expect(redriveAllowPolicy.same(from("a", "b"), from("a"))).toBe(false);
});

test("a document is sent without its byte order mark and indentation, and other text as it is", () => {
  expect(policy.encode('\uFEFF{\r\n  "Id": "a b"\r\n}\r\n')).toBe('{"Id":"a b"}');
  expect(policy.encode("{ }")).toBe("");
  expect(policy.encode("{oops")).toBe("{oops");
});
