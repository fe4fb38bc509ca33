/** `npm run test:recordings -- <folder> [--write-kinds]` */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readFolder } from "./folder.ts";
import { coveredKinds, tableOf, totalsOf } from "./report.ts";
import { runSuite } from "./suite.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const USAGE = "usage: npm run test:recordings -- <folder with <service>/<Operation>.json> [--write-kinds]";

/** The reference pages say which kinds were checked against recordings, and must build without any. */
const KINDS_FILE = join(import.meta.dirname, "kinds.json");

function kindListProblems(covered: string[]): string[] {
  const listed: string[] = JSON.parse(readFileSync(KINDS_FILE, "utf8"));
  return [
    ...covered.filter((kind) => !listed.includes(kind)).map((kind) => `it lacks ${kind}`),
    ...listed.filter((kind) => !covered.includes(kind)).map((kind) => `no recording covers ${kind}`),
  ];
}

async function main(): Promise<boolean> {
  const startedAt = Date.now();
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { "write-kinds": { type: "boolean" } },
  });
  if (positionals.length !== 1) throw new Error(USAGE);
  // npm runs a script in the project's root, wherever the user stands.
  const folder = resolve(process.env.INIT_CWD ?? "", positionals[0]!);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${folder} is not a folder\n${USAGE}`);

  const { results, skipped } = await runSuite(readFolder(folder));
  if (results.length === 0) throw new Error(`${folder} has no description or error of any family's service\n${USAGE}`);

  const covered = coveredKinds(results);
  if (values["write-kinds"]) writeFileSync(KINDS_FILE, `${JSON.stringify(covered, null, 2)}\n`);
  const checks = [
    ...results.map(({ family, name, problems }) => ({ name: `${family} ${name}`, problems })),
    {
      name: "packages/testkit/src/recordings/kinds.json, which --write-kinds brings up to date",
      problems: kindListProblems(covered),
    },
  ];
  const failed = checks.filter(({ problems }) => problems.length > 0);
  for (const { name, problems } of failed) console.log([`FAILED ${name}`, ...problems].join("\n  "));
  console.log([...tableOf(results), totalsOf(results)].join("\n"));
  if (skipped.length > 0) {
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
