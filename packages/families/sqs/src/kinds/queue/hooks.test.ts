import { expect, test } from "vitest";
import { lostMessages, withName } from "./hooks.ts";

const create = (spec: object, token = "a".repeat(32)) =>
  withName({ region: "us-east-1", ...spec }, { path: "create", token });

test("a generated name follows from the token alone, and ends in .fifo where it must", () => {
  expect(create({}).name).toBe(`hawser-${"a".repeat(26)}`);
  expect(create({ fifoQueue: true }, "b".repeat(32)).name).toBe(`hawser-${"b".repeat(26)}.fifo`);
});

test.for([
  [{ name: "jobs.fifo" }, /must end in \.fifo/],
  [{ name: "jobs", fifoQueue: true }, /must end in \.fifo/],
  [{ contentBasedDeduplication: true }, /contentBasedDeduplication needs fifoQueue/],
  [{ kmsMasterKeyId: "alias/jobs", sqsManagedSseEnabled: true }, /remove one of them/],
] as const)("%j is refused", ([spec, message]) => {
  expect(() => create(spec)).toThrow(message);
});

test("a plan counts the messages that are waiting, in flight and delayed", () => {
  const Attributes = {
    ApproximateNumberOfMessages: "4",
    ApproximateNumberOfMessagesNotVisible: "2",
    ApproximateNumberOfMessagesDelayed: "1",
    DelaySeconds: "60",
  };
  expect(lostMessages({ resource: { Attributes } } as any)).toEqual({ loses: "its messages (about 7 now)" });
});
