/** The figures of the `families` section. */
import type { Figures } from "../run.ts";
import type { Families } from "../sections/families.ts";
import { TARGETS } from "./limits.ts";
import { listed, rounded, row } from "./row.ts";

function idleRow({ idle }: Families) {
  const others = Object.entries(idle).flatMap(([family, { rssMib }]) =>
    family === "ec2" ? [] : [[family, rssMib] as const],
  );
  const ranked = others.toSorted(([, a], [, b]) => b - a);
  const ends = listed(Object.fromEntries([ranked[0]!, ranked.at(-1)!]));
  return row("Idle RSS, the largest provider but ec2", ranked[0]![1], TARGETS.idleMib, "MiB", ends);
}

function ec2Rows({ ec2: { objects, creating, restarted } }: Families) {
  const title = `provider-ec2 with ${rounded(objects)} objects`;
  const worst = (measure: string, figure: "peakMib" | "connections", target: number, unit: string) => {
    const both = { creating: creating[figure], restarted: restarted[figure] };
    return row(`${measure}, ${title}`, Math.max(...Object.values(both)), target, unit, listed(both));
  };
  return [
    worst("Peak RSS", "peakMib", TARGETS.peakMib.ec2, "MiB"),
    worst("Connections to the API server", "connections", TARGETS.ec2.connections, ""),
    row(`Share of a core when idle, ${title}`, 100 * restarted.idleCores, TARGETS.ec2.idlePercent, "%"),
  ];
}

const readRows = ({ reads, engineReads }: Families) =>
  Object.entries(reads).map(([kind, { objects, callsPerPoll }]) => {
    const measure = `AWS calls per object per poll in the stand-in, ${objects} ${kind}s`;
    const engine = engineReads[kind];
    if (engine === undefined) return row(measure, callsPerPoll, TARGETS.batchedCallsPerPoll, "");
    return row(measure, callsPerPoll, engine * TARGETS.shareOfEngineCalls, "", `engine ${engine}`);
  });

export const familyRows = ({ families }: Figures) =>
  families ? [idleRow(families), ...ec2Rows(families), ...readRows(families)] : [];
