/** Starts a provider on objects at rest, and follows it through its first sweep and then through steady polls. */
import { cpuMsOf, memoryOf } from "../accounting.ts";
import { writesSoFar } from "../api-server.ts";
import { crediblePolls, gains, now, total } from "../arithmetic.ts";
import type { KindName } from "../options.ts";
import { Profiler } from "../profile/profiler.ts";
import { expectHealthy, type Running, withProvider } from "../provider.ts";
import { countsWhen } from "../replay/watch.ts";
import type { Rig } from "../rig.ts";
import { SUBJECTS } from "../subjects.ts";

/** The first sweep and the poll after it, when code is still being compiled. */
const WARM_UP_POLLS = 2;
/** A controller that cannot keep the interval may go on polling some objects and never reach the rest. */
const MOST_POLLS_IN_SWEEP = 20;
/** How far the reconcile rate is set above what the interval needs, so that it never paces the polls. */
const RATE_HEADROOM = 2;

export type Polling = Awaited<ReturnType<typeof followPolls>>;

export function unpacedArgs(objects: number, intervalMs: number) {
  const rate = Math.max(100, Math.ceil((RATE_HEADROOM * objects * 1000) / intervalMs));
  return ["--max-reconcile-rate", `${rate}`, "--aws-rate-scale", "0"];
}

export function measurePolls(rig: Rig, kind: KindName, intervalMs: number, rounds: number) {
  const { family } = SUBJECTS[kind];
  const objects = rig.sizeOf(kind);
  rig.log(`Polling ${objects} ${kind}s ${rounds} times, every ${intervalMs / 1000} s`);
  const args = ["--poll", `${intervalMs}ms`, ...unpacedArgs(objects, intervalMs)];
  const profiler = rig.options.profile ? new Profiler(rig.options.out, family, objects) : undefined;
  const run: Runner = (use) =>
    withProvider(
      rig,
      family,
      args,
      (provider) => use(provider).finally(() => expectHealthy(provider, objects)),
      profiler?.nodeFlags,
    );
  return followPolls(rig, run, { objects, intervalMs, rounds, profiler });
}

/** Starts a controller, and stops it after `use`. */
export type Runner = <T>(use: (running: Running) => Promise<T>) => Promise<T>;

interface Plan {
  objects: number;
  intervalMs: number;
  rounds: number;
  /** Polls before the steady ones, the first sweep included. */
  warmUp?: number;
  profiler?: Profiler | undefined;
}

export async function followPolls({ replay, sandbox }: Rig, run: Runner, plan: Plan) {
  const { objects, intervalMs, rounds, warmUp = WARM_UP_POLLS, profiler } = plan;
  await replay.restartCounts(intervalMs);
  const writesAtStart = await writesSoFar(sandbox);

  return run(async (provider) => {
    const { pid } = provider;
    const sampleAfter = async (round: number) => {
      const counts = await countsWhen(replay, ({ polls, reached }) => {
        const isStarved = reached < objects && polls > MOST_POLLS_IN_SWEEP * objects;
        if (isStarved) throw new Error(`${objects - reached} objects get no first poll. Give a longer interval.`);
        return reached >= objects && polls >= round * objects;
      });
      return { ...counts, ...memoryOf(pid), at: now(), cpuMs: cpuMsOf(pid) };
    };
    const swept = await sampleAfter(1);
    const warm = await sampleAfter(warmUp);
    const writesAtRest = await writesSoFar(sandbox);
    const firstRound = Math.floor((await replay.counts()).polls / objects) + (warmUp > 1 ? 1 : 0);
    const first = await sampleAfter(firstRound);
    profiler?.start(pid);
    const samples: (typeof first)[] = [];
    while (samples.length < rounds) samples.push(await sampleAfter(firstRound + samples.length + 1));
    const last = samples.at(-1)!;
    if (profiler) console.log(await profiler.finish(pid));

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
  });
}
