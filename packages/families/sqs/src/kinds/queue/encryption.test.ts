import { expect, test } from "vitest";
import { switchEncryption } from "./encryption.ts";

const key = { kmsMasterKeyId: "alias/jobs" };
const [ON, OFF] = [{ SqsManagedSseEnabled: "true" }, { SqsManagedSseEnabled: "false" }];

test.for([
  [
    "turning it on ends a key that was never ours",
    { sqsManagedSseEnabled: true },
    key,
    [],
    { ...ON, KmsMasterKeyId: "" },
  ],
  ["removing it keeps the queue's key", {}, key, [], OFF],
  ["removing it keeps a key that is being added", key, {}, ["kmsMasterKeyId"], OFF],
  ["removing it with the key turns it on", {}, key, ["kmsMasterKeyId"], ON],
  ["removing it from a queue with no key turns it on", {}, {}, [], ON],
] as const)("sqsManagedSseEnabled: %s", ([, want, have, changed, expected]) => {
  const request = { Attributes: { ...ON } };
  switchEncryption({ want, have, changed: new Set(changed), request } as any);
  expect(request.Attributes).toEqual(expected);
});
