/** Starts a provider on objects at rest, and follows it through its first sweep and then through steady polls. */
import { cpuMsOf, memoryOf } from "../accounting.ts";
import { writesSoFar } from "../api-server.ts";
import { crediblePolls, gains, now, total } from "../arithmetic.ts";
import type { KindName } from "../options.ts";
import { Profiler } from "../profile/profiler.ts";
import { type Running, withProvider } from "../provider.ts";
import { countsWhen } from "../replay/watch.ts";
import type { Rig } from "../rig.ts";
import { SUBJECTS } from "../subjects.ts";

/** The first sweep and the poll after it, when code is still being compiled. */
const WARM_UP_POLLS = 2;
/** How far the reconcile rate is set above what the interval needs, so that it never paces the polls. */
const RATE_HEADROOM = 2;

export type Polling = Awaited<ReturnType<typeof measurePolls>>;

export async function measurePolls(rig: Rig, kind: KindName, intervalMs: number, rounds: number) {
  const { replay, sandbox, options } = rig;
  const objects = rig.sizeOf(kind);
  rig.log(`Polling ${objects} ${kind}s ${rounds} times, every ${intervalMs / 1000} s`);
  const rate = Math.max(100, Math.ceil((RATE_HEADROOM * objects * 1000) / intervalMs));
  const args = ["--poll", `${intervalMs}ms`, "--max-reconcile-rate", `${rate}`, "--aws-rate-scale", "0"];
  const profiler = options.profile ? new Profiler(options.out, SUBJECTS[kind].family, objects) : undefined;
  await replay.restartCounts(intervalMs);
  const writesAtStart = await writesSoFar(sandbox);

  const follow = async (provider: Running) => {
    const { pid } = provider;
    const sampleAfter = async (round: number) => {
      const counts = await countsWhen(replay, ({ polls, reached }) => reached >= objects && polls >= round * objects);
      return { ...counts, ...memoryOf(pid), at: now(), cpuMs: cpuMsOf(pid) };
    };
    const swept = await sampleAfter(1);
    const warm = await sampleAfter(WARM_UP_POLLS);
    const writesAtRest = await writesSoFar(sandbox);
    const firstRound = Math.floor((await replay.counts()).polls / objects) + 1;
    const first = await sampleAfter(firstRound);
    profiler?.start(pid);
    const samples: (typeof first)[] = [];
    while (samples.length < rounds) samples.push(await sampleAfter(firstRound + samples.length + 1));
    const last = samples.at(-1)!;
    if (profiler) console.log(await profiler.finish(pid));
    await expectHealthy(provider, objects);

    const polls = crediblePolls(last.polls - first.polls, objects, last.at - first.at, intervalMs);
    const calls = gains(first.calls, last.calls);
    return {
      objects,
      rounds,
      intervalMs,
      achievedIntervalMs: ((last.at - first.at) * objects) / polls,
      calls,
      callsPerPoll: total(calls) / polls,
      unmanagedReturned: last.unmanagedReturned,
      cpuMsPerPoll: (last.cpuMs - first.cpuMs) / polls,
      firstSweep: { ms: swept.at - provider.startedAt, cpuMs: swept.cpuMs, calls: total(swept.calls) },
      warmUpPeakMib: warm.peakMib,
      peakMib: last.peakMib,
      anonymousMib: last.anonymousMib,
      rssMib: samples.map(({ rssMib }) => rssMib),
      writesAfterRestart: gains(writesAtStart, writesAtRest),
      writesAtRest: gains(writesAtRest, await writesSoFar(sandbox)),
    };
  };
  return withProvider(rig, kind, args, follow, profiler?.nodeFlags);
}

/** A provider that fails its passes would look cheap. */
async function expectHealthy(provider: Running, objects: number) {
  for (const state of ["ready", "synced"]) {
    const count = await provider.metric(`crossplane_managed_resource_${state}`);
    if (count !== objects) throw new Error(`${count} of ${objects} objects are ${state}.`);
  }
}
