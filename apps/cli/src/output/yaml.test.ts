import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseDocuments } from "../manifests/yaml.ts";
import { toYaml } from "./yaml.ts";

const lookAlikes = [
  "no",
  "Y",
  "off",
  "~",
  "null",
  "012",
  "0o7",
  "0b1",
  "1_000",
  "1e3",
  ".5",
  "12:30",
  "2026-01-31",
  "<<",
  "=",
];
const pieces = [
  ...lookAlikes,
  "a",
  " ",
  "\n",
  "\r",
  "\t",
  "#",
  ": ",
  "- ",
  "---",
  "{",
  "'",
  '"',
  "\\",
  "\x1b[2J",
  "\x85",
  "\u202e",
  "\u2028",
  "\ufeff",
  "😀",
];
const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));

test.each(lookAlikes)("%s is quoted", (text) => {
  expect(toYaml({ [text]: text })).toBe(`"${text}": "${text}"\n`);
});

test("any text reads back the same in YAML 1.1 and 1.2, and holds nothing that a terminal obeys", () => {
  const roundTrip = fc.property(texts, texts, (key, text) => {
    const value = { list: [text], map: { [`k${key}`]: text } };
    const yaml = toYaml(value, [text]);
    expect(yaml).not.toMatch(/[^\P{Cc}\n]|[\u202e\u2028]/u);
    expect(parse(yaml, { version: "1.1" })).toEqual(value);
    expect(parse(yaml)).toEqual(value);
    expect(Array.from(parseDocuments(yaml), (document) => ("value" in document ? document.value : document))).toEqual([
      value,
    ]);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 200 });
});
