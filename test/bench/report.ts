/** The results as Markdown, which reads well in a terminal too. */
import { isDeepStrictEqual } from "node:util";
import { total } from "./arithmetic.ts";
import { parseOptions } from "./options.ts";
import type { Results } from "./run.ts";
import { smallPeakOf } from "./targets/peers.ts";
import { rounded, type Row } from "./targets/row.ts";

function table(header: string[], rows: string[][]) {
  if (rows.length === 0) return [];
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((cells) => cells[column]!.length)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`;
  return [line(header), line(widths.map((width) => "-".repeat(width))), ...rows.map(line), ""];
}

const seconds = (ms: number) => `${rounded(ms / 1000)} s`;

function costsTable({ polls, scale, engine }: Results["figures"]) {
  const ours = [...Object.entries(polls), ...(scale ? [["Instance", scale] as const] : [])].map(([kind, run]) => [
    `Hawser, ${rounded(run.objects)} ${kind}s`,
    `${rounded(run.cpuMsPerPoll)} ms`,
    `${rounded(run.peakMib)} MiB`,
    `${seconds(run.achievedIntervalMs)} of ${seconds(run.intervalMs)}`,
    `${seconds(run.firstSweep.ms)}, ${seconds(run.firstSweep.cpuMs)} of CPU, ${run.firstSweep.calls} calls`,
  ]);
  const theirs = Object.entries(engine).map(([kind, run]) => [
    `Engine, ${rounded(run.objects)} ${kind}s`,
    `${rounded(run.cpuMsPerPoll)} ms`,
    `${rounded(run.peakMib)} MiB`,
    "",
    "",
  ]);
  return table(["Run", "CPU per object", "Peak RSS", "Poll interval kept", "First sweep"], [...ours, ...theirs]);
}

function peersTable({ peers }: Results["figures"]) {
  const races = Object.entries({ Hawser: peers?.hawser, ACK: peers?.ack }).flatMap(([name, race]) => {
    if (!race) return [];
    const { creates, small, large } = race;
    const create = [
      `${rounded(creates.cpuMs)} ms`,
      `${rounded(total(creates.writes))} writes`,
      `${rounded(creates.calls)} calls`,
    ];
    return [
      [
        name,
        create.join(", "),
        seconds(creates.ms),
        `${rounded(small.cpuMsPerPoll)} ms, ${rounded(small.callsPerPoll)} calls`,
        [creates.idleMib, smallPeakOf(race), large.peakMib].map(rounded).join(", "),
      ],
    ];
  });
  return table(["Controller", "A create", "Until all are Ready", "A poll", "MiB: idle, small, large"], races);
}

function idleTable({ families }: Results["figures"]) {
  const rows = Object.entries(families?.idle ?? {}).map(([family, { rssMib, anonymousMib }]) => [
    family,
    ...[rssMib, anonymousMib].map(rounded),
  ]);
  return table(["Idle provider", "RSS in MiB", "Anonymous"], rows);
}

export function report({ machine, settings, figures, failure }: Results, rows: Row[]) {
  const defaults = parseOptions([]);
  const changed = Object.entries(settings).filter(([name, value]) => !isDeepStrictEqual(value, defaults[name]));
  const verdicts = rows.map(({ measure, figure, target, unit, met, detail }) => [
    measure,
    `≤ ${rounded(target)} ${unit}`.trim(),
    `${rounded(figure)} ${unit}`.trim(),
    met ? "met" : "MISSED",
    detail,
  ]);
  return [
    ...table(["Measure", "Target", "Figure", "Verdict", "Detail"], verdicts),
    ...costsTable(figures),
    ...peersTable(figures),
    ...idleTable(figures),
    ...(figures.idleMib ? [`With no objects, provider-rds peaks at ${rounded(figures.idleMib)} MiB.`] : []),
    ...(figures.routes
      ? [
          `Among the Routes, an edit reached AWS ${seconds(figures.routes.firstEditMs)} after the start.`,
          `provider-config counted their usages in ${seconds(figures.routes.config.ms)}, and peaked at ${rounded(figures.routes.config.peakMib)} MiB.`,
        ]
      : []),
    ...(figures.peers && !figures.peers.ack
      ? ["Not run: ACK, which needs --ack and --ack-crds. Its targets are not judged."]
      : []),
    `${machine.cores} cores of ${machine.processor}, ${machine.memoryGib} GiB, Linux ${machine.kernel}, ` +
      `load ${machine.loadBefore} beforehand. Providers on Node ${[machine.node, ...settings.nodeFlags].join(" ")}, ` +
      `with ${JSON.stringify(settings.nodeEnvironment)}.`,
    ...(changed.length > 0 ? [`Not the standard run: ${JSON.stringify(Object.fromEntries(changed))}`] : []),
    `${rows.filter(({ met }) => met).length} of ${rows.length} met.`,
    ...(failure === undefined ? [] : [`The run ended early: ${failure}`]),
  ].join("\n");
}
