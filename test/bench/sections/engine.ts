/** What a refresh costs Terraform's AWS provider, the engine inside provider-upjet-aws. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { childrenOf, cpuMsOf, memoryOf } from "../accounting.ts";
import { range, total } from "../arithmetic.ts";
import type { KindName } from "../options.ts";
import { countsWhen } from "../replay/watch.ts";
import type { Rig } from "../rig.ts";
import { exampleFor, identityAt, retold, SUBJECTS } from "../subjects.ts";
import { succeeded, type Tofu, withTofu } from "../tofu.ts";

/** The stretch of the reads that is timed. It leaves out the plugin's start, its warming up and its exit. */
const WINDOW = { from: 0.1, to: 0.9 };

export function measureEngine(rig: Rig, kind: KindName) {
  const objects = rig.sizeOf(kind);
  rig.log(`Refreshing ${objects} ${kind}s with Terraform's provider`);
  return withTofu(rig.replay.endpoint, async (tofu, folder) => {
    await writeState(kind, objects, folder, tofu);
    await rig.replay.restartCounts(Number.MAX_SAFE_INTEGER);
    const plan = await tofu("plan", "-refresh-only", "-input=false", "-no-color");
    const sampleAt = async (share: number) => {
      const { reached } = await countsWhen(rig.replay, (counts) => counts.reached >= share * objects, 10);
      // Earlier plugins, which gave the schema and validated, have ended by now.
      const [plugin, ...others] = childrenOf(plan.pid);
      if (!plugin || others.length > 0) throw new Error("Cannot tell which process is Terraform's provider.");
      return { reached, cpuMs: cpuMsOf(plugin), ...memoryOf(plugin) };
    };
    const sampled = sampleAt(WINDOW.from).then(async (first) => [first, await sampleAt(WINDOW.to)] as const);
    const [[first, last]] = await Promise.all([sampled, succeeded(plan)]);
    return {
      objects,
      callsPerPoll: total((await rig.replay.counts()).calls) / objects,
      cpuMsPerPoll: (last.cpuMs - first.cpuMs) / (last.reached - first.reached),
      peakMib: last.peakMib,
    };
  });
}

/** Imports the first resource and copies its state. With no configuration, the refresh validates and plans nothing. */
async function writeState(kind: KindName, objects: number, folder: string, tofu: Tofu) {
  const type = exampleFor(kind).bound.config.terraform!;
  const first = identityAt(kind, 0);
  const [configuration, file] = [join(folder, "import.tf.json"), join(folder, "terraform.tfstate")];
  writeFileSync(configuration, JSON.stringify({ resource: { [type]: { [first.name]: {} } } }));
  await succeeded(await tofu("import", "-input=false", `${type}.${first.name}`, SUBJECTS[kind].importId(first)));
  rmSync(configuration);

  const state = JSON.parse(readFileSync(file, "utf8"));
  const imported = JSON.stringify(state.resources[0]);
  const resources = range(0, objects).map((index) => JSON.parse(retold(imported, first, identityAt(kind, index))));
  writeFileSync(file, JSON.stringify({ ...state, resources }));
}
