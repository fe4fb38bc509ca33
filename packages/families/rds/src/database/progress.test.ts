import { expect, test } from "vitest";
import { convergingWhileSettling, waitUntilSettled } from "./progress.ts";

test.each([
  [{ PendingModifiedValues: { MasterUserPassword: "****" } }, "converging"],
  [{ MasterUserSecret: { SecretStatus: "creating" } }, "converging"],
  [{ DBParameterGroups: [{ ParameterApplyStatus: "applying" }] }, "converging"],
  [
    { DBParameterGroups: [{ ParameterApplyStatus: "pending-reboot" }], VpcSecurityGroups: [{ Status: "active" }] },
    "ready",
  ],
])("an available database with %j is %s", (resource, state) => {
  expect(convergingWhileSettling({ resource }, "ready")).toBe(state);
  expect(convergingWhileSettling({ resource }, "failed")).toBe("failed");
});

test("an update lasts while security groups change, though the database is ready", async () => {
  const withGroup = (Status: string) => ({ resource: { VpcSecurityGroups: [{ Status }] } });
  expect(convergingWhileSettling(withGroup("removing"), "ready")).toBe("ready");
  await expect(waitUntilSettled(withGroup("removing"))).rejects.toThrow(/put the changes in force/);
  expect(await waitUntilSettled(withGroup("active"))).toBe(false);
});
