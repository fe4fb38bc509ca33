import stringWidth from "string-width";
import type { Row } from "./status.ts";

export interface TableOptions {
  width: number;
  /** Lines that the table may take, its heading included. */
  height: number;
  colour: boolean;
}

const headings = ["KIND", "NAME", "SYNCED", "READY", "EXTERNAL-NAME", "WAITING FOR"];
const [nameColumn, externalNameColumn] = [1, 4];
const gap = "  ";
const narrowestColumn = 13;
const roomForReason = 30;
const colours = new Map([
  ["True", 32],
  ["False", 33],
]);

/** Fits the rows to the screen. When they are too many, those that still wait come first. */
export function renderTable(rows: readonly Row[], { width, height, colour }: TableOptions): string {
  const shown =
    rows.length < height
      ? rows
      : rows.toSorted((a, b) => Number(a.settled) - Number(b.settled)).slice(0, Math.max(height - 2, 1));
  const cells = shown.map((row) => [row.kind, row.name, row.synced, row.ready, row.externalName, row.waitingFor]);
  const grid = [headings, ...cells];
  const widths = columnWidths(grid, width);
  const lines = grid.map((line) =>
    line
      .map((cell, column) => {
        const text = truncate(cell, widths[column] ?? 0);
        const code = colour && (column === 2 || column === 3) ? colours.get(text) : undefined;
        const padding = " ".repeat((widths[column] ?? 0) - stringWidth(text));
        return (code === undefined ? text : `\x1b[${code}m${text}\x1b[39m`) + padding;
      })
      .join(gap)
      .trimEnd(),
  );
  if (shown.length < rows.length) lines.push(`… and ${rows.length - shown.length} more`);
  return lines.join("\n");
}

/** The names give way so that the last column, the reason, stays readable. */
function columnWidths(grid: string[][], width: number): number[] {
  const widths = headings.map((_, column) => Math.max(...grid.map((line) => stringWidth(line[column] ?? ""))));
  const reason = widths.pop() ?? 0;
  const room = (): number => width - widths.reduce((sum, each) => sum + each + gap.length, 0);
  for (const column of [externalNameColumn, nameColumn]) {
    const natural = widths[column] ?? 0;
    const shortfall = Math.max(Math.min(reason, roomForReason) - room(), 0);
    widths[column] = Math.max(natural - shortfall, Math.min(natural, narrowestColumn));
  }
  return [...widths, Math.max(Math.min(reason, room()), 0)];
}

function truncate(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = "";
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (stringWidth(kept + segment) >= width) break;
    kept += segment;
  }
  return width > 0 ? `${kept}…` : "";
}
