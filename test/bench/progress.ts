import { setTimeout as sleep } from "node:timers/promises";
import { now } from "./arithmetic.ts";

const STALL_MS = 3 * 60_000;

interface Progress<T> {
  what: string;
  read: () => Promise<T>;
  countOf: (reading: T) => number;
  everyMs: number;
}

/** Resolves to the first reading that passes `test`, however long that takes. Gives up when its count ceases to grow. */
export async function whileProgressing<T>(
  { what, read, countOf, everyMs }: Progress<T>,
  test: (reading: T) => boolean,
) {
  let [most, grewAt] = [0, now()];
  for (;;) {
    const reading = await read();
    if (test(reading)) return reading;
    if (countOf(reading) > most) [most, grewAt] = [countOf(reading), now()];
    if (now() - grewAt > STALL_MS) throw new Error(`${what} stopped at ${JSON.stringify(reading)}.`);
    await sleep(everyMs);
  }
}

/** Resolves to the count once that is `least` or more. */
export const untilAtLeast = (least: number, progress: Omit<Progress<number>, "countOf">) =>
  whileProgressing({ ...progress, countOf: (count) => count }, (count) => count >= least);
