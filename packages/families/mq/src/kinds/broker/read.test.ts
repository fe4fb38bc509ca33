import { expect, test } from "vitest";
import { notices } from "./read.ts";

const noticesOf = (resource: object) => notices({ spec: {}, have: {}, resource, strict: false } as any);

test("a broker says what action AWS requires of it", () => {
  const ActionsRequired = [{ ActionRequiredCode: "RABBITMQ_MEMORY_ALARM", ActionRequiredInfo: "Free some memory" }];
  expect(noticesOf({ ActionsRequired })).toEqual(["AWS requires action: RABBITMQ_MEMORY_ALARM: Free some memory"]);
});

test("a broker names a resource that could not be shared with it, and no other", () => {
  const shared = [
    { ResourceArn: "arn:good", Status: "AVAILABLE" },
    { ResourceArn: "arn:bad", Status: "ERROR", Error: { Code: "AZ_MISMATCH", Message: "No common zone" } },
  ];
  expect(noticesOf({ shared })).toEqual(["arn:bad cannot be shared: AZ_MISMATCH: No common zone"]);
});
