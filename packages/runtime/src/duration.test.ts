import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDuration, parseDuration } from "./duration.ts";

const seeded = { seed: 7 };

test.each([
  ["0", 0],
  ["-0s", 0],
  [" 90s\r\n", 90_000],
  ["1h30m", 5_400_000],
  ["1.1h", 3_960_000],
  [".5s", 500],
  ["5.s", 5000],
  ["+2m", 120_000],
  ["-1m1ms", -60_001],
  ["1500us", 1.5],
  ["1\u00b5s1\u03bcs1ns", 0.002001],
])("%j is %d ms", (text, ms) => expect(parseDuration(text)).toBe(ms));

test.each(["", "-", "10", "1d", "1H", "s", ".s", "1h 30m", "1h-1m", "1e3s", "1..2s", "1m5", "--1s", "2562048h"])(
  "%j is not a duration",
  (text) => expect(parseDuration(text)).toBeUndefined(),
);

test("formatting leaves out the zero parts", () => {
  const formatted = [0, 250, 1500, 3_600_000, 3_601_000, -90_000, 59_999.6].map(formatDuration);
  expect(formatted).toEqual(["0s", "250ms", "1.5s", "1h", "1h1s", "-1m30s", "1m"]);
});

test("what is formatted parses back", () => {
  const roundTrips = (ms: number) => parseDuration(formatDuration(ms)) === ms;
  fc.assert(fc.property(fc.integer({ min: -9e12, max: 9e12 }), roundTrips), seeded);
});

test("terms add up in any order", () => {
  const units = fc.constantFrom(["ms", 1] as const, ["s", 1000] as const, ["m", 6e4] as const, ["h", 36e5] as const);
  const property = fc.property(fc.array(fc.tuple(fc.nat(9999), units), { minLength: 1 }), (terms) => {
    const text = terms.map(([amount, [unit]]) => `${amount}${unit}`).join("");
    expect(parseDuration(text)).toBe(terms.reduce((sum, [amount, [, ms]]) => sum + amount * ms, 0));
  });
  fc.assert(property, seeded);
});

test("exactly the texts of Go's grammar are accepted", () => {
  const grammar = /^[+-]?(0|((\d+\.?\d*|\.\d+)(ns|us|ms|s|m|h))+)$/;
  const texts = fc.string({ unit: fc.constantFrom("0", "1", ".", "-", " ", "h", "m", "s", "n", "x"), maxLength: 6 });
  const agrees = (text: string) => (parseDuration(text) !== undefined) === grammar.test(text.trim());
  fc.assert(fc.property(texts, agrees), { ...seeded, numRuns: 5000 });
});
