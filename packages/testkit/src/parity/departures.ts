/** Holds the results against departures.yaml, and remembers which of its entries were needed. */
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { Difference } from "./differences.ts";

interface Listed {
  notRun: { example: string; error: string; reason: string }[];
  departures: { in: Difference["in"]; at: string[]; terraform?: unknown[]; hawser?: unknown[]; reason: string }[];
}

export class Departures {
  readonly #listed: Listed;
  readonly #unused: Set<string>;

  constructor(listed: Listed = parse(readFileSync(new URL("departures.yaml", import.meta.url), "utf8"))) {
    const unexplained = [...listed.notRun, ...listed.departures].find(({ reason }) => !reason);
    if (unexplained) throw new Error(`departures.yaml gives no reason for ${JSON.stringify(unexplained)}`);
    this.#listed = listed;
    this.#unused = new Set([
      ...listed.notRun.map(({ example }) => `notRun ${example}`),
      ...listed.departures.flatMap((entry, index) => entry.at.map((at) => nameOf(index, entry.in, at))),
    ]);
  }

  /** Why Terraform cannot run the example, if that error is the one expected. */
  reasonNotRun(example: string, error: string) {
    const entry = this.#listed.notRun.find((each) => each.example === example && error.includes(each.error));
    if (entry) this.#unused.delete(`notRun ${example}`);
    return entry?.reason;
  }

  allows(difference: Difference) {
    return this.#listed.departures.some((entry, index) => {
      const sidesFit = (["terraform", "hawser"] as const).every(
        (side) => entry[side]?.some((value) => isDeepStrictEqual(value, difference[side] ?? null)) ?? true,
      );
      const at =
        entry.in === difference.in && sidesFit && entry.at.find((each) => each === "*" || each === difference.at);
      if (at) this.#unused.delete(nameOf(index, entry.in, at));
      return at;
    });
  }

  get unused() {
    return [...this.#unused];
  }
}

const nameOf = (index: number, where: string, at: string) => `departure ${index + 1}, in ${where} at ${at}`;
