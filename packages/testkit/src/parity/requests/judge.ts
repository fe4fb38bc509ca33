/** Holds the mapper to one kind's record. */
import type { Cloud } from "../../driver/cloud.ts";
import { exampleOf } from "../../support/examples.ts";
import { type Difference, differencesOf } from "./compare.ts";
import type { Departures } from "./departures.ts";
import { inParallel } from "./parallel.ts";
import { parseRecord, recordOf } from "./record.ts";
import { replay } from "./replay.ts";

export interface Verdict {
  kind: string;
  lives: number;
  /** Steps compared, and the calls that Terraform made in them, counting each operation once a step. */
  steps: number;
  calls: number;
  differences: Difference[];
  /** Differences that are no departure, and departures that no longer apply. */
  problems: string[];
}

export async function judgeKind(cloud: Cloud, kind: string, departures: Departures): Promise<Verdict> {
  const lives = parseRecord(kind, recordOf(kind)!);
  const example = exampleOf(kind);
  const replayed = (await inParallel(lives, (life) => replay(cloud, example, life))).flat();
  const differences = replayed.flatMap(differencesOf);
  const unlisted = differences.filter((difference) => !departures.allows(difference));
  const problems = [...new Set(unlisted.map(({ what }) => what))].map((what) =>
    describe(unlisted.filter((each) => each.what === what)),
  );
  problems.push(...departures.unused(kind).map((pattern) => `request-departures.yaml no longer needs ${pattern}`));
  const calls = replayed.reduce((sum, { step }) => sum + Object.keys(step.writes).length, 0);
  return { kind, lives: lives.length, steps: replayed.length, calls, differences, problems };
}

const SHOWN = 3;

function describe(alike: Difference[]) {
  const places = alike
    .slice(0, SHOWN)
    .map(({ life, step, detail }) => `${life}/${step}${detail ? ` (${detail})` : ""}`);
  if (alike.length > SHOWN) places.push(`and ${alike.length - SHOWN} more`);
  return `${alike[0]!.what} in ${places.join(", ")}`;
}
