import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Family } from "@hawser/catalog";

const KEPT_CHUNKS = 50_000;

export type LogReader = (family: Family, text: string) => void;

/** What the providers write, in the order in which it came. */
export class ProviderLogs {
  #chunks: [Family, string][] = [];
  readonly #readers = new Set<LogReader>();

  readonly write: LogReader = (family, text) => {
    if (this.#chunks.push([family, text]) > 2 * KEPT_CHUNKS) this.#chunks = this.#chunks.slice(-KEPT_CHUNKS);
    for (const reader of this.#readers) reader(family, text);
  };

  /** Gives the reader all that is kept, and then what comes, until the returned function is called. */
  follow(reader: LogReader): () => void {
    for (const [family, text] of this.#chunks) reader(family, text);
    this.#readers.add(reader);
    return () => void this.#readers.delete(reader);
  }
}

/** Starts `<family>.log` afresh for each provider, so that a folder that cannot be written fails now. */
export function logFiles(folder: string, families: readonly Family[], onError: (error: unknown) => void): LogReader {
  const fileOf = (family: Family): string => join(folder, `${family}.log`);
  mkdirSync(folder, { recursive: true });
  for (const family of families) writeFileSync(fileOf(family), "");
  return (family, text) => {
    try {
      appendFileSync(fileOf(family), text);
    } catch (error) {
      onError(error);
    }
  };
}
