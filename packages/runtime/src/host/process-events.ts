import type { Logger } from "@hawser/kube";
import { messageOf } from "../json.ts";

/** Puts what Node would print by itself into the structured log. */
export function logProcessFaults(log: Logger): void {
  const fields = (error: unknown): Record<string, unknown> => ({
    error: messageOf(error),
    stack: error instanceof Error ? error.stack : undefined,
  });
  // One object's stray promise must not stop the others. After a stray exception no state can be trusted.
  process.on("unhandledRejection", (error) => log.error("Unhandled rejection", fields(error)));
  process.on("uncaughtException", (error) => {
    log.error("Uncaught exception; exiting", fields(error));
    process.exit(1);
  });
  process.removeAllListeners("warning").on("warning", (warning) => log.warn(warning.message, { type: warning.name }));
  // A log reader that has gone away is no reason to stop, and there is nowhere left to say so.
  process.stderr.on("error", () => undefined);
}

/** Aborts at the first SIGTERM or SIGINT. Later ones change nothing. */
export function shutdownSignal(log: Logger): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.on(signal, () => {
      if (!controller.signal.aborted) log.info("Shutting down", { signal });
      controller.abort();
    });
  }
  return controller.signal;
}
