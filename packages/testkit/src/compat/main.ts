/** `npm run test:compat -- <folder with crds/ and examples/> [--only <regex of CRD and file names>] [--width N]` */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { FAMILIES, ProviderBuilds } from "@hawser/catalog";
import { World } from "../support/world.ts";
import { checkExamples } from "./check-examples.ts";
import { checkSchemas } from "./check-schemas.ts";
import { departures } from "./departures.ts";
import { readCrds, readExamples } from "./upstream.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, width: { type: "string", default: "10" } },
});
// npm runs a script in the project's root, wherever the user stands.
const folder = resolve(process.env.INIT_CWD ?? "", positionals[0] ?? "");
const width = Number(values.width);
if (
  positionals.length !== 1 ||
  !(width >= 1) ||
  !["crds", "examples"].every((part) => existsSync(join(folder, part)))
) {
  console.error("usage: npm run test:compat -- <folder with crds/ and examples/> [--only <regex>] [--width N]");
  process.exit(2);
}

const startedAt = Date.now();
const only = values.only === undefined ? undefined : new RegExp(values.only);
const [crds, files, builds] = [readCrds(folder), readExamples(folder), new ProviderBuilds()];
const findings = [
  checkSchemas(
    crds,
    FAMILIES.flatMap((family) => builds.crds(family)),
    departures,
    only,
  ),
];

if (files.some(({ name }) => only?.test(name) ?? true)) {
  const world = await World.start({ builds });
  const onProblem = (name: string, problem: string) => console.log(`seen in ${name}: ${problem}`);
  findings.push(await checkExamples(world, crds, files, { only, width, onProblem }).finally(() => world.stop()));
}

const results = findings.flatMap((each) => each.results);
const failed = results.filter(({ problems }) => problems.length > 0);
for (const { name, problems } of failed) console.log([`FAILED ${name}`, ...problems].join("\n  "));
for (const line of findings.flatMap(({ figures }) => figures)) console.log(line);
console.log(`took ${Math.round((Date.now() - startedAt) / 1000)} s`);
console.log(`${results.length - failed.length} passed, ${failed.length} failed`);
process.exit(failed.length > 0 || results.length === 0 ? 1 : 0);
