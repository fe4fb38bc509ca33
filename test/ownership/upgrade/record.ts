/**
 * Records a fixture from the providers as they are built now. At each release, after `npm run build`:
 *
 *     npx tsx test/ownership/upgrade/record.ts <release>
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BRISK, Tenant, World } from "@hawser/testkit";
import { format, resolveConfig } from "prettier";
import { FIXTURES, type Fixture } from "./fixture.ts";
import { STATES } from "./states.ts";

const [release] = process.argv.slice(2);
if (!release) throw new Error("Name the release, which names the fixture.");

const world = await World.start({ families: ["rds", "ecs", "apigatewayv2"], providerArgs: ["--poll", "1h", ...BRISK] });
try {
  const fixture: Fixture = {};
  for (const [name, reach] of Object.entries(STATES))
    fixture[name] = await reach(await Tenant.open(world, { name, namespaced: true }));
  const filepath = join(FIXTURES, `${release}.json`);
  writeFileSync(filepath, await format(JSON.stringify(fixture), { ...(await resolveConfig(filepath)), filepath }));
} finally {
  await world.stop();
}
