import { counted, paint } from "../output/print.ts";
import { printableLine } from "../terminal.ts";
import type { Finding, Report } from "./search.ts";

export function renderFindings({ orphans, undecided, unchecked, regions }: Report & { regions: string[] }): string[] {
  const found = orphans.length === 0 ? "No orphans" : counted(orphans.length, "orphan");
  const doubts = undecided.length > 0 ? `, and ${undecided.length} undecided` : "";
  const scope = unchecked.length > 0 ? " among the kinds that could be checked" : "";
  return [
    ...orphans.flatMap((finding) => renderFinding(finding, paint("red", "!"))),
    ...undecided.flatMap((finding) => renderFinding(finding, paint("yellow", "?"))),
    paint("bold", `${found} in ${regions.join(", ") || "the account"}${scope}${doubts}.`),
  ];
}

function renderFinding({ family, kind, id, label, place, reason, usedBy }: Finding, sign: string): string[] {
  const { region = "no region", ...parents } = place;
  const where = [region, ...Object.entries(parents).map(([field, value]) => `${field} ${value}`)].join(", ");
  const name = id.includes(label) ? id : `${id} ${JSON.stringify(label)}`;
  return [
    `${sign} ${printableLine(`${family} ${kind} ${name}`)} ${paint("dim", printableLine(`(${where})`))}`,
    `    ${printableLine(reason)}`,
    ...(usedBy === undefined ? [] : [`    ${printableLine(`in use: ${usedBy}`)}`]),
    "",
  ];
}
