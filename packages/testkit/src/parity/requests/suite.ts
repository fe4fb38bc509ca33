/** The parts of `npm run test:parity` that concern requests. Each resolves to what to print and how much failed. */
import { type AwsStandIn, ensureServers, instantTiming, startAws } from "@hawser/sandbox";
import { overTheWire } from "../../driver/cloud.ts";
import { Departures } from "./departures.ts";
import { judgeKind, type Verdict } from "./judge.ts";
import { familiesIn } from "./life.ts";
import { recordedKinds } from "./record.ts";
import type { RecordOptions } from "./recording.ts";

async function withAws<T>(work: (aws: AwsStandIn) => Promise<T>) {
  const aws = await startAws({ motoServer: (await ensureServers()).motoServer, timing: instantTiming });
  return work(aws).finally(() => aws.stop());
}

export async function checkRecord(prefix: string, kinds: string[], options: RecordOptions) {
  // Generating the lives takes seconds, and only this part needs them.
  const { recordKinds } = await import("./recording.ts");
  const stale = await withAws((aws) => recordKinds(prefix, aws, kinds, options));
  const lines = stale.map((kind) => `FAILED ${kind}: its record is not what Terraform sends. --update rewrites it.`);
  return { lines, failed: stale.length };
}

/** `note` is told of every difference, departures included. */
export async function checkRequests(kinds: string[], note: (text: string) => void) {
  const verdicts: Verdict[] = [];
  await withAws(async (aws) => {
    for (const family of familiesIn(kinds)) {
      const departures = Departures.of(family);
      for (const kind of recordedKinds(family).filter((each) => kinds.includes(each)))
        verdicts.push(await judgeKind(overTheWire(aws), kind, departures));
    }
  });

  for (const { kind, life, step, what, detail = "" } of verdicts.flatMap(({ differences }) => differences))
    note(`${kind} ${life}/${step}: ${what} ${detail}`);

  const failing = verdicts.filter(({ problems }) => problems.length > 0);
  const sum = (count: (verdict: Verdict) => number) => verdicts.reduce((total, each) => total + count(each), 0);
  const lines = [
    ...failing.flatMap(({ kind, problems }) => [`FAILED ${kind}`, ...problems.map((problem) => `  ${problem}`)]),
    `${sum(({ lives }) => lives)} lives of ${verdicts.length} kinds, with ${sum(({ steps }) => steps)} steps compared`,
    `${sum(({ calls }) => calls)} of Terraform's calls, and ${sum(({ differences }) => differences.length)} differences`,
    `${verdicts.length - failing.length} kinds passed, ${failing.length} failed`,
  ];
  return { lines, failed: failing.length };
}
