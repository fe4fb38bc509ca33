import { expect, test } from "vitest";
import { newPassword, signedInUser } from "./hooks.ts";

test("the shortest password still has every class that a policy can ask for", () => {
  for (let round = 0; round < 200; round++)
    expect(newPassword(5)).toMatch(/^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[^a-zA-Z\d]).{5}$/);
  expect(newPassword()).toHaveLength(20);
});

test.each([0, 4, 129, 7.5, 1e12])("a length of %d is refused", (length) => {
  expect(() => newPassword(length)).toThrow("from 5 to 128");
});

test.each([
  [undefined, false],
  [new Date(1000), false],
  [new Date(3000), true],
])("a password is in use only after a sign-in since it was made: %j", async (PasswordLastUsed, isUsed) => {
  const context = {
    call: () => Promise.resolve({ User: { PasswordLastUsed } }),
    resource: { CreateDate: new Date(2000) },
  };
  expect((await signedInUser(context as any)) !== undefined).toBe(isUsed);
});
