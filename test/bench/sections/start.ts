import { setTimeout as sleep } from "node:timers/promises";
import { memoryOf } from "../accounting.ts";
import type { KindName } from "../options.ts";
import { withProvider } from "../provider.ts";
import type { Rig } from "../rig.ts";
import { SUBJECTS } from "../subjects.ts";

export const IDLE_MS = 5000;

/** Milliseconds to /readyz, for each of several starts. */
export async function measureStarts(rig: Rig, kind: KindName) {
  const times: number[] = [];
  while (times.length < rig.options.starts) {
    times.push(await withProvider(rig, SUBJECTS[kind].family, [], ({ readyMs }) => Promise.resolve(readyMs)));
  }
  return times;
}

/** The peak RSS of a provider that has started its controllers and has no object. */
export const measureIdleMemory = (rig: Rig) =>
  withProvider(rig, "rds", [], async ({ pid }) => {
    await sleep(IDLE_MS);
    return memoryOf(pid).peakMib;
  });
