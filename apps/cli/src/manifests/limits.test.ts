import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, expect, test } from "vitest";
import { MAX_ALIASES, MAX_BYTES, MAX_DEPTH } from "./limits.ts";
import { readManifests } from "./read.ts";

const temp = makeTempFolder("limits");
afterAll(() => temp.remove());

const head = "apiVersion: v1\nkind: Pod\nmetadata: {name: one}\n";
const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("");

function problemsOf(content: string) {
  const file = join(temp.path, "a.yaml");
  writeFileSync(file, content);
  return readManifests([file]).problems.map(({ line, message }) => `${line ?? "-"}: ${message}`);
}

const nested = (levels: number) => `${head}spec: ${"[".repeat(levels - 1)}1${"]".repeat(levels - 1)}`;
const doubling = (copy: (anchor: string) => string) =>
  `${head}a0: &a0 {x: 1}\n${times(40, (i) => `a${i + 1}: &a${i + 1} ${copy(`*a${i}`)}\n`)}`;

test("the deepest nesting allowed is read", () => {
  expect(problemsOf(nested(MAX_DEPTH))).toEqual([]);
});

test.each([
  ["one level too many", nested(MAX_DEPTH + 1), /^4: this is nested more than 64 levels deep$/],
  ["a million open brackets", head + "spec: " + "[".repeat(1e6), /^4: this is nested/],
  ["deep indentation", head + times(200, (i) => `${" ".repeat(i)}a:\n`), /^\d+: this is nested/],
  ["depth made of aliases", doubling((anchor) => `[[${anchor}]]`), /^\d+: this is nested/],
  ["aliases that double", doubling((anchor) => `[${anchor}, ${anchor}]`), /aliases stand for more than 16 MiB/],
  ["merges that double", doubling((anchor) => `{<<: [${anchor}, ${anchor}]}`), /aliases stand for more than 16 MiB/],
  ["too many aliases", `${head}a: &a 1\nb: [${"*a,".repeat(MAX_ALIASES + 1)}]`, /^5: .* more than 2000 aliases/],
  ["one byte too many", "#".repeat(MAX_BYTES + 1), /^-: is larger than 16 MiB/],
])("%s is refused", (_title, content, problem) => {
  expect(problemsOf(content)).toEqual([expect.stringMatching(problem)]);
});

test("an endless file is refused", () => {
  expect(readManifests(["/dev/zero"]).problems).toEqual([
    { file: "/dev/zero", message: "is larger than 16 MiB; split it" },
  ]);
});
