/**
 * `npm run test:simulation -- [--seed N] [--count N] [--replay N] [--without <guard>]`
 * `npm run test:simulation -- --guards [--count N]`
 */
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { type Guard, GUARDS } from "./guards.ts";
import { summaryOf } from "./histories/history.ts";
import { LIMITS } from "./histories/limits.ts";
import type { Tally } from "./histories/search.ts";
import { failureWithout, type Program, withProgram } from "./program.ts";

/** Seeds that one process takes at a time. */
const BATCH = 5000;
const MAX_FAILURES = 50;

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: { seed: text, count: text, replay: text, without: text, guards: { type: "boolean" } },
});

function numberOf(flag: "seed" | "count" | "replay", byDefault: number): number {
  const given = values[flag];
  if (given === undefined) return byDefault;
  if (!/^[1-9]\d{0,8}$/.test(given)) throw new Error(`--${flag} takes a whole number from 1, not "${given}"`);
  return Number(given);
}

async function onEveryCore<T>(items: T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}

async function replay(program: Program): Promise<boolean> {
  const { trace, failed } = await program.replay(numberOf("replay", 1));
  console.log(trace.join("\n"));
  return !failed;
}

async function search(program: Program): Promise<boolean> {
  const [seed, count] = [numberOf("seed", 1), numberOf("count", 100_000)];
  const size = Math.min(BATCH, Math.ceil(count / availableParallelism()));
  const starts = Array.from({ length: Math.ceil(count / size) }, (_none, index) => index * size);
  const startedAt = Date.now();
  const tallies: Tally[] = [];
  const sum = (of: (tally: Tally) => number) => tallies.reduce((total, tally) => total + of(tally), 0);
  const failures = () => sum((tally) => tally.failures.length);
  const progress = () =>
    `${sum((tally) => tally.histories)} histories in ${Math.round((Date.now() - startedAt) / 1000)} s`;

  console.log(`seeds ${seed} to ${seed + count - 1}`);
  await onEveryCore(starts, async (start) => {
    if (failures() >= MAX_FAILURES) return;
    const tally = await program.search({
      from: seed + start,
      count: Math.min(size, count - start),
      maxFailures: MAX_FAILURES,
    });
    tallies.push(tally);
    for (const { seed: failed, invariant, message, shrunk } of tally.failures) {
      const without = values.without ? ` --without ${values.without}` : "";
      console.log(
        `${invariant}: ${message}\n  ${summaryOf(shrunk)}\n  npm run test:simulation -- --replay ${failed}${without}`,
      );
    }
    console.log(progress());
  });
  for (const limit of LIMITS) console.log(`limit ${limit}: ${sum(({ limits }) => limits[limit] ?? 0)}`);
  console.log(`${progress()}, ${sum(({ passes }) => passes)} passes, ${failures()} failed`);
  return failures() === 0;
}

/** Passes only if, for each guard, some history fails without it and passes with it. */
async function tryGuards(intact: Program): Promise<boolean> {
  const range = { from: numberOf("seed", 1), count: numberOf("count", 100_000) };
  let needed = 0;
  await onEveryCore(GUARDS, async (guard) => {
    const failure = await failureWithout(guard, intact, range);
    if (failure) needed++;
    const found = failure && `${failure.invariant} at seed ${failure.seed}. ${summaryOf(failure.shrunk)}`;
    console.log(`${guard.rule}, without ${guard.name}: ${found ?? "NO HISTORY SHOWS THAT IT IS NEEDED"}`);
  });
  console.log(`the simulation fails without ${needed} of ${GUARDS.length} guards`);
  return needed === GUARDS.length;
}

function guardNamed(name: string): Guard {
  const guard = GUARDS.find((each) => each.name === name);
  if (!guard) throw new Error(`--without takes one of ${GUARDS.map((each) => each.name).join(", ")}`);
  return guard;
}

const without = values.without === undefined ? undefined : guardNamed(values.without);
const passed = await withProgram(without, values.guards ? tryGuards : values.replay ? replay : search);
process.exitCode = passed ? 0 : 1;
