/** The chart of docs/performance.md: calls and CPU beside the engine's, and memory from poll to poll. */
import { KINDS } from "./options.ts";
import type { Figures } from "./run.ts";
import { TARGETS } from "./targets/limits.ts";
import { rounded } from "./targets/row.ts";

const COLOURS = { hawser: "#0969da", engine: "#afb8c1", target: "#cf222e", text: "#1f2328", axis: "#d0d7de" };
const PANEL = { width: 310, top: 62, height: 180, labels: 64, plot: 190 };
const BAR_HEIGHT = 18;
const HEIGHT = 310;

type Attributes = Record<string, string | number>;

function tag(name: string, attributes: Attributes, content = "") {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? Number(value.toFixed(1)) : value}"`,
  );
  return `<${name}${pairs.join("")}>${content}</${name}>\n`;
}

const text = (x: number, y: number, content: string, more: Attributes = {}) => tag("text", { x, y, ...more }, content);
const leftOfPlot = (y: number, content: string) => text(PANEL.labels - 6, y + 4, content, { "text-anchor": "end" });
const axis = (d: string) => tag("path", { d, stroke: COLOURS.axis, fill: "none" });
const targetLine = (x1: number, y1: number, x2: number, y2: number) =>
  tag("line", { x1, y1, x2, y2, stroke: COLOURS.target, "stroke-width": 1.5, "stroke-dasharray": "4 2" });

function bars({ polls, engine }: Figures, figure: "callsPerPoll" | "cpuMsPerPoll", targetOf: (kind) => number) {
  const groups = KINDS.flatMap((kind) => {
    const [ours, theirs] = [polls[kind]?.[figure], engine[kind]?.[figure]];
    return ours === undefined || theirs === undefined ? [] : { kind, ours, theirs, target: targetOf(kind) };
  });
  const most = Math.max(...groups.flatMap(({ ours, theirs }) => [ours, theirs]));
  const xOf = (value: number) => PANEL.labels + (value / most) * PANEL.plot;
  const bar = (y: number, value: number, fill: string, labelAfter: number) =>
    tag("rect", { x: xOf(0), y, width: xOf(value) - xOf(0), height: BAR_HEIGHT - 1, fill }) +
    text(xOf(labelAfter) + 5, y + 13, rounded(value));
  return groups.flatMap(({ kind, ours, theirs, target }, index) => {
    const middle = PANEL.top + ((index + 0.5) * PANEL.height) / groups.length;
    return [
      leftOfPlot(middle, kind),
      bar(middle - BAR_HEIGHT, ours, COLOURS.hawser, Math.max(ours, target)),
      bar(middle, theirs, COLOURS.engine, theirs),
      targetLine(xOf(target), middle - BAR_HEIGHT - 4, xOf(target), middle),
    ];
  });
}

function memoryLines({ polls: { Instance: small }, scale: large }: Figures) {
  const runs = [
    ...(small ? [{ ...small, target: TARGETS.peakMib.small }] : []),
    ...(large ? [{ ...large, target: TARGETS.peakMib.large }] : []),
  ];
  const most = Math.max(...runs.flatMap(({ rssMib, target }) => [...rssMib, target]));
  const [left, right, bottom] = [PANEL.labels, PANEL.labels + PANEL.plot, PANEL.top + PANEL.height];
  const yOf = (mib: number) => bottom - (mib / most) * PANEL.height;
  const lines = runs.flatMap(({ objects, rssMib, target }) => {
    const pointOf = (mib: number, index: number) =>
      [left + (index * PANEL.plot) / (rssMib.length - 1), yOf(mib)].map((each) => each.toFixed(1)).join();
    const last = rssMib.at(-1)!;
    return [
      targetLine(left, yOf(target), right, yOf(target)),
      leftOfPlot(yOf(target), `${target}`),
      tag("polyline", {
        points: rssMib.map(pointOf).join(" "),
        stroke: COLOURS.hawser,
        "stroke-width": 2,
        fill: "none",
      }),
      text(right + 5, yOf(last) + 4, rounded(last)),
      text(left + 6, yOf(Math.min(...rssMib)) + 15, `${rounded(objects)} Instances`, { fill: COLOURS.hawser }),
    ];
  });
  if (!runs[0]) return [];
  const lastPoll = text(right, bottom + 15, `poll ${runs[0].rounds}`, { "text-anchor": "end" });
  const scale = [leftOfPlot(bottom, "0"), text(left, bottom + 15, "poll 1"), lastPoll];
  return [axis(`M${left} ${PANEL.top}V${bottom}H${right}`), ...scale, ...lines];
}

function legend(y: number) {
  const swatch = (x: number, fill: string) => tag("rect", { x, y: y - 10, width: 12, height: 12, fill });
  return [
    swatch(64, COLOURS.hawser) + text(82, y, "Hawser"),
    swatch(150, COLOURS.engine) + text(168, y, "Terraform's AWS provider"),
    targetLine(340, y - 4, 358, y - 4) + text(364, y, "Target"),
  ];
}

/** Undefined when the run measured nothing that the chart shows. */
export function chart(figures: Figures) {
  const cpuTarget = (kind) => figures.engine[kind].cpuMsPerPoll * TARGETS.shareOfEngineCpu;
  const panels = Object.entries({
    "AWS calls per object per poll": bars(figures, "callsPerPoll", (kind) => TARGETS.callsPerPoll[kind]),
    "CPU per object per poll (ms)": bars(figures, "cpuMsPerPoll", cpuTarget),
    "Resident memory (MiB)": memoryLines(figures),
  }).filter(([, marks]) => marks.length > 0);
  if (panels.length === 0) return undefined;

  const width = Math.max(2, panels.length) * PANEL.width;
  const drawn = panels.map(([title, marks], index) => {
    const heading = text(PANEL.labels, 32, title, { "font-size": 13, "font-weight": "bold" });
    return tag("g", { transform: `translate(${index * PANEL.width})` }, heading + marks.join(""));
  });
  const background = tag("rect", { width, height: HEIGHT, fill: "#fff" });
  const style = { "font-family": "sans-serif", "font-size": 12, fill: COLOURS.text };
  const frame = { xmlns: "http://www.w3.org/2000/svg", viewBox: `0 0 ${width} ${HEIGHT}`, width, ...style };
  return tag("svg", frame, [background, ...drawn, ...legend(HEIGHT - 20)].join(""));
}
