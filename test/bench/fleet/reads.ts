/** AWS calls per object per poll, as the stand-in counts them. */
import { writeFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Family } from "@hawser/catalog";
import { externalNameOf } from "@hawser/runtime";
import { exampleOf } from "@hawser/testkit";
import { SELDOM } from "../../../packages/binding/src/engine/seldom-reads.ts";
import { expectHealthy, untilCounted, withProvider } from "../provider.ts";
import type { Rig } from "../rig.ts";
import { unpacedArgs } from "../sections/polls.ts";
import { succeeded, withTofu } from "../tofu.ts";
import { KIND_LABEL } from "./manifests.ts";

/** The first sweep reads everything, and the poll after it may still be gathering its batches. */
const WARM_UP_POLLS = 2;
const STEADY_POLLS = 2 * SELDOM;

/** S3 Control counts as s3. */
const callsTo = ({ sandbox }: Rig, family: Family) =>
  sandbox.aws.calls.filter(({ service }) => service.startsWith(family)).length;

/** No other provider of the family may be running. */
export function measureReads(rig: Rig, family: Family, kind: string, objects: number) {
  const args = ["--watch-label-selector", `${KIND_LABEL}=${kind}`, "--poll", "1s"];
  return withProvider(rig, family, [...args, ...unpacedArgs(objects, 1000)], async (provider) => {
    const sampleAt = async (least: number) => {
      const polls = await untilCounted(provider, "controller_runtime_reconcile_total", least, 100);
      return { polls, calls: callsTo(rig, family) };
    };
    const first = await sampleAt(WARM_UP_POLLS * objects);
    const last = await sampleAt(first.polls + STEADY_POLLS * objects);
    await expectHealthy(provider, objects);
    return { objects, callsPerPoll: (last.calls - first.calls) / (last.polls - first.polls) };
  });
}

/** The calls of one refresh by Terraform's provider, by kind. Each of `subjects` is of another family. */
export function measureEngineReads(rig: Rig, subjects: { family: Family; manifest: any }[]) {
  return withTofu(rig.endpoint, async (tofu, folder) => {
    const typeOf = ({ family, manifest }) => exampleOf(`${family}/${manifest.kind}`).bound.config.terraform!;
    const configuration = join(folder, "import.tf.json");
    const resource = Object.fromEntries(subjects.map((subject) => [typeOf(subject), { subject: {} }]));
    writeFileSync(configuration, JSON.stringify({ resource }));
    for (const subject of subjects) {
      const object = await rig.sandbox.client.get(
        await rig.sandbox.resourceOf(subject.manifest),
        subject.manifest.metadata,
      );
      await succeeded(await tofu("import", "-input=false", `${typeOf(subject)}.subject`, externalNameOf(object!)!));
    }
    rmSync(configuration);
    const before = subjects.map(({ family }) => callsTo(rig, family));
    await succeeded(await tofu("plan", "-refresh-only", "-input=false", "-no-color"));
    const calls = subjects.map(({ family, manifest }, index) => [manifest.kind, callsTo(rig, family) - before[index]!]);
    return Object.fromEntries(calls) as Record<string, number>;
  });
}
