/** `npm run test:recordings -- <folder> [--family <name>] [--write-kinds]` */
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { sourceFamilies } from "@hawser/catalog";
import { testDataOf, testFileOf } from "../support/families.ts";
import { readFolder } from "./folder.ts";
import type { Result } from "./replay.ts";
import { coveredKinds, tableOf, totalsOf } from "./report.ts";
import { runSuite } from "./suite.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const USAGE =
  "usage: npm run test:recordings -- <folder with <service>/<Operation>.json> [--family <name>] [--write-kinds]";

/** The reference pages say which kinds were checked against recordings, and must build without any. */
const KINDS_FILE = "recordings/kinds.json";

function checkKindList(family: string, results: Result[], write = false) {
  const covered = coveredKinds(results.filter((result) => result.family === family));
  const file = testFileOf(family, KINDS_FILE);
  if (write && (covered.length > 0 || existsSync(file))) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify(covered, null, 2)}\n`);
  }
  const listed: string[] = testDataOf(family, KINDS_FILE) ?? [];
  const problems = [
    ...covered.filter((kind) => !listed.includes(kind)).map((kind) => `it lacks ${kind}`),
    ...listed.filter((kind) => !covered.includes(kind)).map((kind) => `no recording covers ${kind}`),
  ];
  return { name: `${family}'s test/${KINDS_FILE}, which --write-kinds brings up to date`, problems };
}

async function main(): Promise<boolean> {
  const startedAt = Date.now();
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { family: { type: "string", multiple: true }, "write-kinds": { type: "boolean" } },
  });
  if (positionals.length !== 1) throw new Error(USAGE);
  // npm runs a script in the project's root, wherever the user stands.
  const folder = resolve(process.env.INIT_CWD ?? "", positionals[0]!);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${folder} is not a folder\n${USAGE}`);

  const { results, skipped } = await runSuite(readFolder(folder), values.family);
  if (results.length === 0) throw new Error(`${folder} has no description or error of any family's service\n${USAGE}`);

  const checks = [
    ...results.map(({ family, name, problems }) => ({ name: `${family} ${name}`, problems })),
    ...(values.family ?? sourceFamilies()).map((family) => checkKindList(family, results, values["write-kinds"])),
  ];
  const failed = checks.filter(({ problems }) => problems.length > 0);
  for (const { name, problems } of failed) console.log([`FAILED ${name}`, ...problems].join("\n  "));
  console.log([...tableOf(results), totalsOf(results)].join("\n"));
  if (skipped.length > 0 && !values.family) {
    const count = skipped.flatMap(({ recordings }) => recordings).length;
    const services = skipped.map(({ service }) => service).join(", ");
    console.log(`skipped ${count} responses of services with no family: ${services}`);
  }
  console.log(`took ${Math.round((Date.now() - startedAt) / 1000)} s`);
  console.log(`${checks.length - failed.length} passed, ${failed.length} failed`);
  return failed.length === 0;
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
