import { createLogUpdate } from "log-update";
import { canColour, canRedraw } from "../terminal.ts";
import type { Row } from "./status.ts";
import { renderTable } from "./table.ts";

/** Shows the same resources, in the same order, as they change. */
export interface View {
  show(rows: readonly Row[]): void;
  /** Leaves the last state on the screen. */
  close(): void;
}

export function openView(stream: NodeJS.WriteStream): View {
  return canRedraw(stream) ? liveTable(stream) : changeLines(stream);
}

function liveTable(stream: NodeJS.WriteStream): View {
  // A hidden cursor would stay hidden if we were killed.
  const redraw = createLogUpdate(stream, { showCursor: true });
  let latest: readonly Row[] = [];
  const draw = (height: number): void => {
    // A terminal that was never given a size reports zero.
    const table = renderTable(latest, { width: stream.columns || 80, height, colour: canColour(stream) });
    if (latest.length > 0) redraw(`\n${table}`);
  };
  return {
    show(rows) {
      latest = rows;
      draw((stream.rows || 24) - 2);
    },
    close() {
      draw(Infinity);
      redraw.done();
    },
  };
}

function changeLines(stream: NodeJS.WriteStream): View {
  let previous: string[] = [];
  return {
    show(rows) {
      const lines = rows.map(describeRow);
      for (const [index, line] of lines.entries()) if (line !== previous[index]) stream.write(`${line}\n`);
      previous = lines;
    },
    close: () => undefined,
  };
}

function describeRow({ kind, name, synced, ready, externalName, waitingFor }: Row): string {
  const state = `${kind} ${name}: synced=${synced} ready=${ready} external-name=${externalName}`;
  return waitingFor === "" ? state : `${state} waiting for: ${waitingFor}`;
}
