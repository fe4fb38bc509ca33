import { paint } from "../output/print.ts";
import { escapeUnprintable, printableLine } from "../terminal.ts";
import type { FieldChange, ObjectPlan, Summary } from "./result.ts";

type Colour = "green" | "yellow" | "red" | "dim";

const HEADINGS: Record<ObjectPlan["action"], [sign: string, colour: Colour, words: string]> = {
  create: ["+", "green", "will be created"],
  update: ["~", "yellow", "will be updated"],
  refuse: ["!", "red", "will be refused"],
  wait: ["?", "yellow", "must wait"],
  error: ["?", "red", "could not be planned"],
  none: ["=", "dim", "will not change"],
};

const REMARKS: Partial<Record<FieldChange["action"], string>> = {
  revise: "in a new revision",
  refuse: "not applied",
  ignore: "not applied",
};

export function renderPlan(plans: ObjectPlan[], summary: Summary, { usedCluster }: { usedCluster: boolean }): string[] {
  const shown = plans.filter(({ action, changes, notes }) => action !== "none" || changes.length + notes.length > 0);
  const lines = [...shown.flatMap((plan) => [...renderObject(plan), ""]), paint("bold", summaryLine(summary))];
  if (usedCluster || summary.create + summary.refuse === 0) return lines;
  return [...lines, "The objects were planned as new. If the cluster already has them, add --cluster."];
}

function summaryLine({ create, update, refuse, wait, error, none }: Summary): string {
  if (create + update + refuse + wait + error === 0) return `No changes: ${none} unchanged.`;
  const rare = Object.entries({ refused: refuse, waiting: wait, "not planned": error }).filter(
    ([, count]) => count > 0,
  );
  const parts = [`${create} to create`, `${update} to update`, ...rare.map(([words, count]) => `${count} ${words}`)];
  return `Plan: ${parts.join(", ")}, ${none} unchanged.`;
}

function renderObject({ action, kind, name, namespace, file, line, changes, problems, notes }: ObjectPlan): string[] {
  const [sign, colour, words] = HEADINGS[action];
  const title = printableLine(`${sign} ${kind} ${namespace === undefined ? "" : `${namespace}/`}${name} ${words}`);
  return [
    `${paint(colour, title)} ${paint("dim", printableLine(`(${file}:${line})`))}`,
    ...changes.map((change) => `    ${renderChange(change)}`),
    ...problems.map((problem) => `    ${paint("red", "problem:")} ${printableLine(problem)}`),
    ...notes.map((note) => `    ${paint("dim", "note:")} ${printableLine(note)}`),
  ];
}

function renderChange(change: FieldChange): string {
  const { path, action, from, to, sensitive, unknown, unreadable } = change;
  const json = (value: unknown): string => escapeUnprintable(JSON.stringify(value));
  const next = sensitive ? "(sensitive)" : unknown ? "(known after apply)" : to === undefined ? undefined : json(to);
  const now = unreadable ? "(not reported by AWS)" : from === undefined ? undefined : json(from);
  const isNew = action === "set" || (now === undefined && !sensitive);
  const [sign, colour]: [string, Colour] = isNew ? ["+", "green"] : next === undefined ? ["-", "red"] : ["~", "yellow"];
  const remark = change.default ? "default" : REMARKS[action];
  const values = [now, next].filter((side) => side !== undefined).join(" -> ");
  return `${paint(colour, sign)} ${printableLine(path)}: ${values}${remark ? paint("dim", `  # ${remark}`) : ""}`;
}
