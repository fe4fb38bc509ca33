import { expect, it } from "vitest";
import { scrub } from "./scrub.ts";

// Quadratic time would outlast the test's timeout by hours.
it("scrubs a message with a long run of spaces", () => {
  expect(scrub(`bad${" ".repeat(4_000_000)}value\n Encoded authorization failure message: Zm9v`, [])).toBe("bad value");
});
