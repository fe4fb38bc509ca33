/** The figures of Routes, Services and Instances in the replay, each against its target. */
import { drift, median, percentile, total } from "../arithmetic.ts";
import type { Figures } from "../run.ts";
import type { Edits } from "../sections/edits.ts";
import type { Polling } from "../sections/polls.ts";
import { TARGETS } from "./limits.ts";
import { listed, rounded, type Row, row } from "./row.ts";

/** Each run of steady polls, under a title such as "1,000 Routes". */
function runsOf({ polls, scale }: Figures) {
  return [...Object.entries(polls), ...(scale ? [["Instance", scale] as const] : [])].map(([kind, polling]) => ({
    kind,
    title: `${rounded(polling.objects)} ${kind}s`,
    ...polling,
  }));
}

const callRows = (figures: Figures) =>
  runsOf(figures).map(({ kind, title, callsPerPoll, calls, unmanagedReturned }) => {
    const engine = figures.engine[kind] ? `; engine ${rounded(figures.engine[kind].callsPerPoll)}` : "";
    const detail = `${listed(calls)}; ${unmanagedReturned} unmanaged read${engine}`;
    return row(`AWS calls per object per poll, ${title}`, callsPerPoll, TARGETS.callsPerPoll[kind], "", detail);
  });

const cpuRows = (figures: Figures) =>
  runsOf(figures).flatMap(({ kind, title, cpuMsPerPoll }) => {
    const engineMs = figures.engine[kind]?.cpuMsPerPoll;
    if (engineMs === undefined) return [];
    const detail = `${rounded(cpuMsPerPoll / engineMs)} of the engine's ${rounded(engineMs)} ms`;
    return row(`CPU per object per poll, ${title}`, cpuMsPerPoll, engineMs * TARGETS.shareOfEngineCpu, "ms", detail);
  });

type Memory = Pick<Polling, "objects" | "peakMib" | "warmUpPeakMib" | "rssMib" | "rounds">;

function memoryRows(polling: Memory | undefined, targetMib: number, kind = "Instance") {
  if (!polling) return [];
  const { objects, peakMib, warmUpPeakMib, rssMib, rounds } = polling;
  const title = `${rounded(objects)} ${kind}s`;
  const span = `${rounded(Math.min(...rssMib))} to ${rounded(Math.max(...rssMib))} MiB`;
  return [
    row(`Peak RSS, ${title}`, peakMib, targetMib, "MiB", `${rounded(warmUpPeakMib)} MiB by the second poll`),
    row(`RSS rise over ${rounds} polls, ${title}`, 100 * drift(rssMib), TARGETS.driftPercent, "%", span),
  ];
}

function writeRows(figures: Figures) {
  const none = (measure: string, writes) => row(measure, total(writes), TARGETS.writesAtRest, "", listed(writes));
  return [
    ...Object.entries(figures.writes).map(([kind, { perObject, breakdown }]) =>
      row(`Writes from apply to Ready, ${kind}`, perObject, TARGETS.writesToReady, "", listed(breakdown)),
    ),
    ...runsOf(figures).map(({ title, writesAtRest }) => none(`Writes at rest, ${title}`, writesAtRest)),
    ...runsOf(figures).map(({ title, writesAfterRestart: writes }) => none(`Writes after a restart, ${title}`, writes)),
  ];
}

const startRows = ({ starts }: Figures) =>
  starts.map(({ kind, objects, ms }) => {
    const measure = `Start to /readyz, worst of ${ms.length}, ${rounded(objects)} ${kind}s`;
    return row(measure, Math.max(...ms), TARGETS.startMs, "ms", `median ${rounded(median(ms))} ms`);
  });

function editRows(edits: Edits | undefined, kind: string) {
  if (!edits) return [];
  const phases = { "at rest": edits.atRest, "in the first sweep": edits.afterRestart };
  return Object.entries(phases).map(([phase, { ms, pollsMeanwhile }]) => {
    const measure = `Edit to AWS, p99 of ${ms.length}, ${rounded(edits.objects)} ${kind}s ${phase}`;
    const detail = `median ${rounded(median(ms))}, worst ${rounded(Math.max(...ms))} ms; ${pollsMeanwhile} polls meanwhile`;
    return row(measure, percentile(ms, 99), TARGETS.editMs, "ms", detail);
  });
}

function growthRows({ polls: { Instance: small }, scale: large, idleMib }: Figures) {
  if (!small || !large || idleMib === undefined) return [];
  const growth = (what: string, unit: string, perObject: (polling: Polling) => number) => {
    const measure = `${what} per object, ${rounded(large.objects)} against ${rounded(small.objects)}`;
    const detail = `${rounded(perObject(large))} against ${rounded(perObject(small))} ${unit}`;
    return row(measure, perObject(large) / perObject(small), TARGETS.growth, "times", detail);
  };
  return [
    growth("CPU of a poll", "ms", ({ cpuMsPerPoll }) => cpuMsPerPoll),
    growth("Time of the first sweep", "ms", ({ firstSweep, objects }) => firstSweep.ms / objects),
    growth("Peak RSS above idle", "KiB", ({ peakMib, objects }) => (Math.max(0, peakMib - idleMib) * 1024) / objects),
  ];
}

function restartRows({ edits }: Figures) {
  if (!edits) return [];
  const measure = `From a restart until an edit reaches AWS, ${rounded(edits.objects)} Instances`;
  return [row(measure, edits.firstEditMs, TARGETS.firstEditMs, "ms")];
}

export const routeRows = ({ routes }: Figures): Row[] => [
  ...memoryRows(routes, TARGETS.peakMib.routes, "Route"),
  ...editRows(routes, "Route"),
];

export const kindRows = (figures: Figures): Row[] => [
  ...callRows(figures),
  ...cpuRows(figures),
  ...memoryRows(figures.polls.Instance, TARGETS.peakMib.small),
  ...memoryRows(figures.scale, TARGETS.peakMib.large),
  ...writeRows(figures),
  ...startRows(figures),
  ...editRows(figures.edits, "Instance"),
  ...restartRows(figures),
  ...growthRows(figures),
];
