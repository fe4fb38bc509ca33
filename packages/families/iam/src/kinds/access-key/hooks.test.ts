import { expect, test } from "vitest";
import { lastUser, smtpPassword } from "./hooks.ts";

test("the SMTP password is the one that Terraform's provider derives", () => {
  expect(smtpPassword("some+secret+key", "eu-central-1")).toBe("BMXhUYlu5Z3gSXVQORxlVa7XPaz91aGWdfHxvkOZdWZ2");
});

test.each([
  [{ ServiceName: "N/A", Region: "N/A" }, undefined],
  [{ ServiceName: "s3", LastUsedDate: new Date() }, "a caller of s3"],
])("a key whose last use is %j is used by %s", async (AccessKeyLastUsed, user) => {
  expect(await lastUser({ call: () => Promise.resolve({ AccessKeyLastUsed }), resource: {} } as any)).toBe(user);
});
