import { expect, test } from "vitest";
import { convergingWhileSettling } from "./progress.ts";

test.each([
  [{ PendingModifiedValues: { MasterUserPassword: "****" } }, "converging"],
  [{ MasterUserSecret: { SecretStatus: "creating" } }, "converging"],
  [{ VpcSecurityGroups: [{ Status: "active" }, { Status: "removing" }] }, "converging"],
  [{ DBParameterGroups: [{ ParameterApplyStatus: "applying" }] }, "converging"],
  [
    { DBParameterGroups: [{ ParameterApplyStatus: "pending-reboot" }], VpcSecurityGroups: [{ Status: "active" }] },
    "ready",
  ],
])("an available database with %j is %s", (resource, state) => {
  expect(convergingWhileSettling({ resource }, "ready")).toBe(state);
  expect(convergingWhileSettling({ resource }, "failed")).toBe("failed");
});
