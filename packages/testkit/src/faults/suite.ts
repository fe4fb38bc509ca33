import { messageOf } from "@hawser/runtime";
import type { Example } from "../support/examples.ts";
import type { World } from "../support/world.ts";
import { Bench, type BenchOptions } from "./bench.ts";
import { nameOf, type Schedule, type Strike } from "./schedules.ts";
import { Violation } from "./trial.ts";

export interface Job extends BenchOptions {
  example: Example;
  /** Chooses among every fault at every write that it can strike. */
  schedules(strikes: Strike[]): Schedule[];
}

export interface Result {
  /** Replays this trial, given to `--replay`. */
  id: string;
  built: boolean;
  fired: boolean;
  violation?: { is: Violation["is"] | "error"; message: string };
}

function violationOf(error: unknown): Result["violation"] {
  return { is: error instanceof Violation ? error.is : "error", message: messageOf(error) };
}

async function runJob(world: World, job: Job, report: (result: Result) => void) {
  const { example, namespaced, built = false } = job;
  const idOf = (schedule: Schedule) =>
    [example.title, namespaced ? "namespaced" : "cluster", built ? "built" : "local", nameOf(schedule)].join(":");
  let current: Schedule = [];
  try {
    let bench = await Bench.open(world, example, job);
    for (current of job.schedules(bench.strikes)) {
      try {
        bench = await bench.cleared();
        report({ id: idOf(current), built, fired: await bench.run(current) });
      } catch (error) {
        report({ id: idOf(current), built, fired: true, violation: violationOf(error) });
        // What a failed trial left behind would fail the next ones too.
        await bench.abandon();
        bench = await Bench.open(world, example, job);
      }
    }
    await bench.close();
  } catch (error) {
    report({ id: idOf(current), built, fired: false, violation: violationOf(error) });
  }
}

/** Runs the in-process jobs side by side, and then those on the built binaries, one at a time. */
export async function runJobs(world: World, jobs: Job[], { width = 16, onResult = (_result: Result) => {} } = {}) {
  const results: Result[] = [];
  const report = (result: Result) => {
    results.push(result);
    onResult(result);
  };
  const drain = async (queue: Job[]) => {
    for (let job = queue.shift(); job; job = queue.shift()) await runJob(world, job, report);
  };
  const local = jobs.filter(({ built }) => !built);
  await Promise.all(Array.from({ length: width }, () => drain(local)));
  // A built provider serves every tenant, including those whose examples only need an object of its family.
  await drain(jobs.filter(({ built }) => built));
  return results;
}
