/** `npm run test:recordings -- <folder> [--kinds <JSON file of the kinds that the folder must cover>]` */
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { readFolder } from "./folder.ts";
import { coveredKinds, tableOf, totalsOf } from "./report.ts";
import { runSuite } from "./suite.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const USAGE = "usage: npm run test:recordings -- <folder with <service>/<Operation>.json> [--kinds <file>]";

// npm runs a script in the project's root, wherever the user stands.
const fromUser = (path: string) => resolve(process.env.INIT_CWD ?? "", path);

async function main(): Promise<boolean> {
  const startedAt = Date.now();
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { kinds: { type: "string" } } });
  if (positionals.length !== 1) throw new Error(USAGE);
  const folder = fromUser(positionals[0]!);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${folder} is not a folder\n${USAGE}`);
  const listed = values.kinds === undefined ? undefined : JSON.parse(readFileSync(fromUser(values.kinds), "utf8"));

  const { results, skipped } = await runSuite(readFolder(folder));
  if (results.length === 0) throw new Error(`${folder} has no description or error of any family's service\n${USAGE}`);

  const failed = results.filter(({ problems }) => problems.length > 0);
  for (const { family, name, problems } of failed) console.log([`FAILED ${family} ${name}`, ...problems].join("\n  "));
  const covered = coveredKinds(results);
  const isStale = listed !== undefined && !isDeepStrictEqual(listed, covered);
  if (isStale) console.log(`FAILED ${values.kinds} should hold ${JSON.stringify(covered)}`);
  console.log([...tableOf(results), totalsOf(results)].join("\n"));
  if (skipped.length > 0) {
    const count = skipped.flatMap(({ recordings }) => recordings).length;
    console.log(
      `skipped ${count} responses of services with no family: ${skipped.map(({ service }) => service).join(", ")}`,
    );
  }
  console.log(`took ${Math.round((Date.now() - startedAt) / 1000)} s`);
  console.log(`${results.length - failed.length} passed, ${failed.length + Number(isStale)} failed`);
  return failed.length === 0 && !isStale;
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
