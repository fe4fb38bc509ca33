/** `npm run test:parity -- [--only <regex of example titles>] [--save <file for every result, as JSON>]` */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { installTerraform } from "../../codegen/src/extract/terraform.ts";
import { examples } from "../support/examples.ts";
import { World } from "../support/world.ts";
import { Departures } from "./departures.ts";
import { report } from "./report.ts";
import { runSuite } from "./suite.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const { values } = parseArgs({ options: { only: { type: "string" }, save: { type: "string" } } });
const chosen = examples.filter(({ title }) => new RegExp(values.only ?? "").test(title));
if (chosen.length === 0) {
  console.error(`No example's title matches ${values.only}. A title looks like ${examples[0]?.title}.`);
  process.exit(1);
}

const departures = new Departures();
const prefix = await installTerraform();
const startedAt = Date.now();
const log = (text: string) => console.log(`${Math.round((Date.now() - startedAt) / 1000)} s: ${text}`);

// Passes are asked for one by one, so polling would only take the processor from Terraform.
const world = await World.start({ providerArgs: ["--poll", "10m", "--aws-rate-scale", "100"] });
const results = await runSuite(world, prefix, chosen, log).finally(() => world.stop());
log("Done");

if (values.save) writeFileSync(values.save, JSON.stringify(results, null, 2));
const { lines, failed } = report(results, departures, chosen.length === examples.length);
console.log(lines.join("\n"));
process.exit(failed > 0 ? 1 : 0);
