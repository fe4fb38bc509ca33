import { expect, test } from "vitest";
import { parseDuration } from "./duration.ts";

test.each([
  ["90", 90_000],
  ["0.5", 500],
  ["250ms", 250],
  ["1h2m3s", 3_723_000],
  ["1.5m", 90_000],
])("%s is %d ms", (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test.each(["", "soon", "5 m", "-1s", "1m30", "1.2.3", "1d"])("%j is not a duration", (text) => {
  expect(parseDuration(text)).toBeUndefined();
});
