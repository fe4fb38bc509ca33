/** Memory and edits among a very large number of Routes, in one process. */
import { memoryOf } from "../accounting.ts";
import { now } from "../arithmetic.ts";
import { untilAtLeast } from "../progress.ts";
import { expectHealthy, type Running, withProvider } from "../provider.ts";
import { countsWhen } from "../replay/watch.ts";
import { type Bench, Rig } from "../rig.ts";
import { measureEdits } from "./edits.ts";
import { unpacedArgs } from "./polls.ts";

/** So that polls keep about half a core busy. */
const POLLS_PER_SECOND = 2000;
const STEADY_POLLS = 3;
const RSS_SAMPLES_PER_POLL = 10;
const CONFIG = { apiVersion: "aws.upbound.io/v1beta1", kind: "ProviderConfig" };

export type Routes = Awaited<ReturnType<typeof measureRoutes>>;

export function measureRoutes(bench: Bench) {
  return Rig.with(bench, ["apigatewayv2"], async (rig) => {
    const { routes } = rig.options;
    await withProvider(rig, "apigatewayv2", [], () => rig.createModel("Route"));
    await rig.leaveStandIn();
    await rig.grow("Route", routes);
    const intervalMs = Math.max(1000, (1000 * routes) / POLLS_PER_SECOND);
    let memory!: Awaited<ReturnType<typeof sampleMemory>>;
    const afterwards = async (provider: Running) => (memory = await sampleMemory(rig, provider, routes));
    const edits = await measureEdits(rig, "Route", { intervalMs, args: unpacedArgs(routes, intervalMs), afterwards });
    return { ...edits, ...memory, config: await measureConfig(rig, routes) };
  });
}

/** Over the polls that follow the first sweep and the next. */
async function sampleMemory({ replay }: Rig, provider: Running, objects: number) {
  const { pid } = provider;
  const { polls: before } = await countsWhen(replay, ({ polls }) => polls >= 2 * objects);
  const warmUpPeakMib = memoryOf(pid).peakMib;
  const rssMib: number[] = [];
  while (rssMib.length < STEADY_POLLS * RSS_SAMPLES_PER_POLL) {
    await countsWhen(replay, ({ polls }) => polls >= before + ((rssMib.length + 1) * objects) / RSS_SAMPLES_PER_POLL);
    rssMib.push(memoryOf(pid).rssMib);
  }
  await expectHealthy(provider, objects);
  return { rounds: STEADY_POLLS, rssMib, warmUpPeakMib, peakMib: memoryOf(pid).peakMib };
}

/** provider-config, from its start until it has counted the usage of every Route. */
async function measureConfig(rig: Rig, usages: number) {
  rig.log(`Counting ${usages} usages`);
  const resource = await rig.sandbox.resourceOf(CONFIG);
  const read = async () => (await rig.sandbox.client.get<any>(resource, { name: "default" })).status?.users ?? 0;
  return withProvider(rig, "config", [], async ({ pid, startedAt }) => {
    await untilAtLeast(usages, { what: "The count of usages", read, everyMs: 200 });
    return { ms: now() - startedAt, peakMib: memoryOf(pid).peakMib };
  });
}
