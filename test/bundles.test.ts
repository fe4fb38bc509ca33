import { readFileSync } from "node:fs";
import { FAMILIES, ProviderBuilds } from "@hawser/catalog";
import { expect, test } from "vitest";

// An import of node:http, static or not, makes Node load undici: megabytes for a client that nothing uses.
test.each(FAMILIES)("provider-%s requires Node's modules, and imports only the one that gives it require", (family) => {
  const bundle = readFileSync(new ProviderBuilds().bundle(family), "utf8");
  expect(bundle.match(/(?<=\b(from ?|import\()")node:[\w/]+/g)).toEqual(["node:module"]);
});
