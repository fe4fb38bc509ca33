import { constants } from "node:os";

/** The user, or whoever reads our output, wants no more. */
export class Interrupted extends Error {
  override readonly name = "Interrupted";
  readonly signal: NodeJS.Signals;

  constructor(signal: NodeJS.Signals) {
    super(`Stopped by ${signal}`);
    this.signal = signal;
  }

  /** As a shell reports a death by this signal. */
  get exitCode(): number {
    return 128 + constants.signals[this.signal];
  }
}

/**
 * Aborts with `Interrupted` on a signal to stop or a closed stdout. Repeats are ignored, so that cleaning up runs to
 * its end: under npm, one Ctrl-C arrives twice.
 */
export function watchForInterruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => controller.abort(new Interrupted(signal)));
  }
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") controller.abort(new Interrupted("SIGPIPE"));
    else if (error.code === "EIO") controller.abort(new Interrupted("SIGHUP"));
    else controller.abort(new Error(`Cannot write to stdout: ${error.message}`));
  });
  // With stderr gone there is nowhere to say so.
  process.stderr.on("error", () => undefined);
  return controller.signal;
}
