import type { Logger } from "@hawser/kube";

interface LoggerOptions {
  debug: boolean;
  name: string;
  /** Standard error by default. */
  write?: (line: string) => void;
}

/** Writes one JSON object a line. */
export function createLogger({ debug, name, write = (line) => process.stderr.write(line) }: LoggerOptions): Logger {
  const at =
    (level: keyof Logger): Logger["info"] =>
    (msg, fields) => {
      const head = { time: new Date().toISOString(), level, logger: name, msg };
      write(`${serialise(head, fields)}\n`);
    };
  return { debug: debug ? at("debug") : () => undefined, info: at("info"), warn: at("warn"), error: at("error") };
}

function serialise(head: object, fields: object | undefined): string {
  try {
    // The head comes first in the line, and no field may replace it.
    return JSON.stringify({ ...head, ...fields, ...head }, printable);
  } catch {
    return JSON.stringify({ ...head, fields: "not serialisable" });
  }
}

/** Only an error's message is shown: its other properties may hold a whole request, credentials included. */
function printable(_key: string, value: unknown): unknown {
  if (value instanceof Error) return value.message;
  return typeof value === "bigint" ? value.toString() : value;
}
