/** A cluster with the CRDs of every family, and the stand-in as AWS. */
import { setTimeout as sleep } from "node:timers/promises";
import { FAMILIES, type Family, ProviderBuilds } from "@hawser/catalog";
import { instantTiming } from "@hawser/sandbox";
import { loadFamily, until } from "@hawser/testkit";
import { connectionsOf, cpuMsOf, memoryOf } from "../accounting.ts";
import { now } from "../arithmetic.ts";
import { fleetOf } from "../fleet/manifests.ts";
import { measureEngineReads, measureReads } from "../fleet/reads.ts";
import { type Running, untilCounted, withProvider } from "../provider.ts";
import { type Bench, LIMIT_MS, Rig } from "../rig.ts";

/** Long enough for two scrapes, and for V8 to give back what the start took. */
const IDLE_MS = 30_000;
const SAMPLE_MS = 100;

/** By family, the kinds whose calls are counted. */
const COUNTED = {
  ec2: ["VPC", "Subnet", "SecurityGroup", "SecurityGroupRule", "Route"],
  route53: ["Record"],
  iam: ["Role"],
  kms: ["Key"],
  s3: ["Bucket"],
};
/** These are held against Terraform, and each is the first object of its family. */
const SEVERAL_READS = ["VPC", "Role", "Key", "Bucket"];

export type Families = Awaited<ReturnType<typeof measureFamilies>>;

export function measureFamilies(bench: Bench) {
  const use = async (rig: Rig) => {
    const idle = await measureIdle(rig);
    const fleet = fleetOf(rig.options.small);
    const families = Object.keys(fleet) as (keyof typeof fleet)[];
    for (const family of families) await loadFamily(family);

    const create = (family: keyof typeof fleet) => async (provider: Running) => {
      rig.log(`Creating ${fleet[family].length} objects of ${family}`);
      await rig.sandbox.apply(fleet[family]);
      await untilCounted(provider, "crossplane_managed_resource_ready", fleet[family].length);
    };
    const creating = await withProvider(rig, "ec2", ["--aws-rate-scale", "0"], (provider) =>
      footprintOf(rig, provider, () => create("ec2")(provider)),
    );
    const ec2 = { objects: fleet.ec2.length, creating, restarted: await measureRestarted(rig, fleet.ec2.length) };
    for (const family of families.filter((each) => each !== "ec2")) {
      await withProvider(rig, family, ["--aws-rate-scale", "0"], create(family));
    }

    rig.log("Counting the calls of polls");
    const reads: Record<string, Awaited<ReturnType<typeof measureReads>>> = {};
    const count = async (family: keyof typeof fleet) => {
      for (const kind of COUNTED[family]) {
        reads[kind] = await measureReads(rig, family, kind, fleet[family].filter((each) => each.kind === kind).length);
      }
    };
    await Promise.all(families.map(count));
    const subjects = families
      .map((family) => ({ family, manifest: fleet[family][0] }))
      .filter(({ manifest }) => SEVERAL_READS.includes(manifest.kind));
    return { idle, ec2, reads, engineReads: await measureEngineReads(rig, subjects) };
  };
  return Rig.with(bench, FAMILIES, use, { aws: { timing: instantTiming } });
}

/** Every provider at once, with no objects. */
async function measureIdle(rig: Rig) {
  rig.log("Starting every provider with no objects");
  const idle: Partial<Record<Family, ReturnType<typeof memoryOf>>> = {};
  const startFrom = async ([family, ...others]: readonly Family[], pids: [Family, number][]): Promise<void> => {
    if (family === undefined) {
      await sleep(IDLE_MS);
      for (const [each, pid] of pids) idle[each] = memoryOf(pid);
      return;
    }
    await withProvider(rig, family, [], async (provider) => {
      await untilListed(family, provider);
      await startFrom(others, [...pids, [family, provider.pid]]);
    });
  };
  await startFrom(FAMILIES, []);
  return idle;
}

/** A controller counts its objects once it has listed them, and the API server takes a while over a kind's first list. */
async function untilListed(family: Family, provider: Running) {
  if (family === "config") return;
  const kinds = new ProviderBuilds().crds(family).length;
  const isListed = async () => (await provider.series("crossplane_managed_resource_exists")).length === kinds;
  await until(`provider-${family} to list its kinds`, async () => (await isListed()) || sleep(500), LIMIT_MS);
}

/** On default flags: the first sweep, and then a time in which no poll is due. */
function measureRestarted(rig: Rig, objects: number) {
  return withProvider(rig, "ec2", [], async (provider) => {
    let idleCores = NaN;
    const footprint = await footprintOf(rig, provider, async () => {
      await untilCounted(provider, "controller_runtime_reconcile_total", objects);
      const [startedAt, cpuBefore] = [now(), cpuMsOf(provider.pid)];
      await sleep(2 * IDLE_MS);
      idleCores = (cpuMsOf(provider.pid) - cpuBefore) / (now() - startedAt);
    });
    return { ...footprint, idleCores };
  });
}

/** The most memory, and the most connections to the API server, by the end of `work`. */
async function footprintOf({ sandbox }: Rig, { pid }: Running, work: () => Promise<void>) {
  const port = Number(new URL(sandbox.controlPlane.url).port);
  let connections = 0;
  const sampler = setInterval(() => (connections = Math.max(connections, connectionsOf(pid, port))), SAMPLE_MS);
  await work().finally(() => clearInterval(sampler));
  return { connections, peakMib: memoryOf(pid).peakMib };
}
