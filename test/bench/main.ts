/** `npm run bench -- [options]`, which docs/performance.md lists. Exits with 1 if a target is missed, 2 on an error. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@hawser/runtime";
import { chart } from "./chart.ts";
import { parseOptions } from "./options.ts";
import { report } from "./report.ts";
import { run } from "./run.ts";
import { judge } from "./targets/index.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const log = (text: string) => console.error(`${Math.round(process.uptime())} s: ${text}`);

function fail(error: unknown): never {
  console.error(messageOf(error));
  process.exit(2);
}

async function main() {
  if (process.platform !== "linux") throw new Error("The benchmark reads /proc, so it needs Linux.");
  const options = parseOptions(process.argv.slice(2));
  mkdirSync(options.out, { recursive: true });
  const results = await run({ options, log, onCrash: fail });
  const rows = judge(results.figures);
  const text = report(results, rows);
  writeFileSync(join(options.out, "results.json"), `${JSON.stringify({ ...results, rows }, null, 2)}\n`);
  writeFileSync(join(options.out, "results.md"), `${text}\n`);
  const svg = chart(results.figures);
  if (svg) writeFileSync(join(options.out, "performance.svg"), svg);
  console.log(text);
  log(`The results are in ${options.out}`);
  if (results.failure !== undefined) return 2;
  return rows.every(({ met }) => met) ? 0 : 1;
}

process.on("unhandledRejection", fail);
process.exit(await main().catch(fail));
