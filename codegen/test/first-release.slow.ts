/**
 * `first-release/` is a family as version 0.1.0 had people write one, in that version's layout and with no facts of
 * upstream's. `expected/` is what that version's generator made of it, less descriptions. Never update either.
 */
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { readClient } from "../src/extract/sdk.ts";
import { ROOT } from "../src/paths.ts";

const FIXTURE = join(import.meta.dirname, "first-release");
const expected = (name: string) => JSON.parse(readFileSync(join(FIXTURE, "expected", `${name}.json`), "utf8"));

/** A project with today's generator and the fixture as its only family. */
function newProject(): string {
  const root = mkdtempSync(join(tmpdir(), "hawser-first-release-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  cpSync(FIXTURE, root, { recursive: true });
  for (const path of ["package.json", "codegen/src", "schemas/upstream-plurals.json"]) {
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  }
  mkdirSync(join(root, "apps"));
  // The catalogue finds the project by its own place on disk.
  cpSync(join(ROOT, "packages/catalog"), join(root, "codegen/node_modules/@hawser/catalog"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  return root;
}

const LOAD = `
  import { family } from "./packages/sqs/generated/index.ts";
  import { discovery } from "./packages/sqs/src/discovery.ts";
  const { kinds: [{ table, config }], rateLimits, iamPrefix, sdk } = family;
  const operations = Object.keys(sdk.commands);
  console.log(JSON.stringify({ table, type: config.terraform, rateLimits, iamPrefix, operations, page: discovery.page }));
`;

/** Without descriptions, and without what every kind has gained since: the wide columns and the record's copy. */
function asReleased(key: string, value: any) {
  if (key === "additionalPrinterColumns") return value.filter(({ priority }) => !priority);
  return key === "record" || (key === "description" && typeof value === "string") ? undefined : value;
}

test.each(["as that release extracted them", "extracted again"])(
  "a family in the first release's form gives the same table and CRDs, with the SDK's facts %s",
  async (facts) => {
    const root = newProject();
    if (facts === "extracted again") {
      const client = readClient(join(ROOT, "node_modules/@aws-sdk/client-sqs"));
      writeFileSync(join(root, "schemas/sqs/sdk.json"), JSON.stringify(client.facts));
    }
    const run = (...args: string[]) =>
      promisify(execFile)(process.execPath, ["--import", "tsx", ...args], { cwd: root });
    await run("codegen/src/main.ts", "generate", "sqs");

    const folder = join(root, "apps/provider-sqs/dist/crds");
    const crds = readdirSync(folder).map((name) => [name, parse(readFileSync(join(folder, name), "utf8"))]);
    expect(JSON.parse(JSON.stringify(Object.fromEntries(crds), asReleased))).toEqual(expected("crds"));

    writeFileSync(join(root, "load.ts"), LOAD);
    const { table, operations, ...family } = JSON.parse((await run("load.ts")).stdout);
    // A table may gain keys, but keeps every answer that it had.
    expect(table).toMatchObject(expected("table"));
    expect(operations).toContain("GetQueueUrl");
    expect(family).toEqual({
      type: "aws_sqs_queue",
      rateLimits: [{ burst: 100, perSecond: 15 }],
      iamPrefix: "sqs",
      page: "NextToken",
    });
  },
);
