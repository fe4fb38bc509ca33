import { createLogUpdate } from "log-update";
import { canRedraw, printableLine } from "../terminal.ts";

export interface Progress {
  /** Replaces the last message. */
  update(message: string): void;
  /** Clears the line. Call it before printing anything else. */
  stop(): void;
}

const quietMs = 5_000;

/** One redrawn line on a terminal. Elsewhere, a line at most every five seconds, so short work prints nothing. */
export function startProgress(stream: NodeJS.WriteStream = process.stderr): Progress {
  if (canRedraw(stream)) {
    const redraw = createLogUpdate(stream, { showCursor: true });
    return { update: (message) => redraw(printableLine(message)), stop: () => redraw.clear() };
  }
  let unsaid: string | undefined;
  const timer = setInterval(() => {
    if (unsaid !== undefined) stream.write(`${printableLine(unsaid)}\n`);
    unsaid = undefined;
  }, quietMs).unref();
  return { update: (message) => void (unsaid = message), stop: () => clearInterval(timer) };
}

/** Shows progress while the work runs, and clears it however the work ends. */
export async function withProgress<T>(work: (update: Progress["update"]) => Promise<T>): Promise<T> {
  const progress = startProgress();
  try {
    return await work((message) => progress.update(message));
  } finally {
    progress.stop();
  }
}
