/** From apply to Ready for many databases at once, against the replay. */
import { setTimeout as sleep } from "node:timers/promises";
import { WatchCache } from "@hawser/kube";
import { createLogger } from "@hawser/runtime";
import { cpuMsOf, memoryOf } from "../accounting.ts";
import { writesOnceQuiet, writesPerApplied } from "../api-server.ts";
import { now, range, total } from "../arithmetic.ts";
import { entriesAt } from "../model.ts";
import { untilAtLeast } from "../progress.ts";
import type { Rig } from "../rig.ts";
import { IDLE_MS } from "../sections/start.ts";
import { identityAt } from "../subjects.ts";
import type { Contestant } from "./contestant.ts";

export async function measureCreates(rig: Rig, contestant: Contestant) {
  const { sandbox, replay, options } = rig;
  const { small: objects } = options;
  const indexes = range(0, objects);
  const entries = indexes.flatMap((index) => entriesAt(rig.models.get("Instance")!, index));
  await replay.add(entries.map((entry) => ({ ...entry, unborn: entry.managed })));
  await replay.restartCounts(0);
  const manifests = indexes.map((index) => contestant.manifestFor(identityAt("Instance", index).name));
  const resource = await sandbox.resourceOf(manifests[0]!);

  return contestant.unpaced(async ({ pid }) => {
    await sleep(IDLE_MS);
    const idleMib = memoryOf(pid).rssMib;
    const ready = new Set<string>();
    const watch = new WatchCache(sandbox.client, resource, {
      log: createLogger({ debug: false, name: "bench" }),
      onChange: (_previous, object) => object && contestant.isReady(object) && ready.add(object.metadata.name),
    });
    watch.start();
    await watch.synced;
    const writesBefore = await writesOnceQuiet(sandbox);

    rig.log(`Applying ${objects} ${resource.kind}s`);
    contestant.profiler?.start(pid);
    const [startedAt, cpuBefore] = [now(), cpuMsOf(pid)];
    // One after another, as `kubectl apply` sends them.
    await sandbox.apply(manifests);
    const read = async () => {
      // This throws once the replay has been asked for what it cannot do.
      await replay.counts();
      return ready.size;
    };
    await untilAtLeast(objects, { what: "Ready objects", read, everyMs: 50 }).finally(() => watch.stop());
    const ms = now() - startedAt;
    const writes = await writesPerApplied(sandbox, writesBefore, objects);
    const { calls, retries } = await replay.counts();
    const figures = {
      objects,
      ms,
      idleMib,
      cpuMs: (cpuMsOf(pid) - cpuBefore) / objects,
      peakMib: memoryOf(pid).peakMib,
    };
    if (contestant.profiler) console.log(await contestant.profiler.finish(pid));
    return { ...figures, writes, calls: total(calls) / objects, retries };
  });
}
