import { InProgress } from "@hawser/runtime";
import { afterEach, expect, test, vi } from "vitest";
import { addVersion } from "./hooks.ts";

afterEach(() => vi.useRealTimers());

const documentOf = (Action: string) => JSON.stringify({ Statement: [{ Effect: "Allow", Action, Resource: "*" }] });

/** A policy with these versions, of which the first is the default. */
function policyWith(numbers: number[], delayAfterPolicyCreationInMs?: number) {
  const versions = numbers.map((number, at) => ({
    VersionId: `v${number}`,
    IsDefaultVersion: at === 0,
    CreateDate: new Date(),
    Document: documentOf("s3:Old"),
  }));
  const writes: string[] = [];
  const call = (operation: string, { VersionId, PolicyDocument, SetAsDefault }: any) => {
    const version = versions.find((each) => each.VersionId === VersionId);
    if (operation === "GetPolicyVersion")
      return Promise.resolve({ PolicyVersion: { Document: encodeURIComponent(version!.Document) } });
    writes.push(`${operation} ${VersionId ?? SetAsDefault}`);
    if (PolicyDocument)
      versions.push({ VersionId: "v99", IsDefaultVersion: false, CreateDate: new Date(), Document: PolicyDocument });
    return Promise.resolve({});
  };
  const context = { call, list: () => Promise.resolve(versions), resource: {}, spec: { delayAfterPolicyCreationInMs } };
  return {
    writes,
    update: (action: string) => addVersion({ ...context, want: { policy: documentOf(action) } } as any),
  };
}

test.each([
  [[4, 3, 2, 1], []],
  [[12, 11, 10, 9, 8], ["DeletePolicyVersion v8"]],
  [[1, 11, 10, 9, 12], ["DeletePolicyVersion v9"]],
])("room is made among the versions %j by %j", async (numbers, deleted) => {
  const { writes, update } = policyWith(numbers);
  await update("s3:New");
  expect(writes).toEqual([...deleted, "CreatePolicyVersion true"]);
});

test("with a delay, one version is made, and becomes the default only after it", async () => {
  vi.useFakeTimers();
  const { writes, update } = policyWith([2, 1], 5000);
  await expect(update("s3:New")).rejects.toThrow(InProgress);
  vi.advanceTimersByTime(4999);
  await expect(update("s3:New")).rejects.toThrow(InProgress);
  vi.advanceTimersByTime(1);
  await update("s3:New");
  expect(writes).toEqual(["CreatePolicyVersion false", "SetDefaultPolicyVersion v99"]);
});
