/** Holds the results against the families' end-state-departures.yaml, and remembers which entries were needed. */
import { isDeepStrictEqual } from "node:util";
import { testDataOf } from "../support/families.ts";
import type { Difference } from "./differences.ts";

interface Listed {
  notRun: { example: string; error: string; reason: string }[];
  departures: { in: Difference["in"]; at: string[]; terraform?: unknown[]; hawser?: unknown[]; reason: string }[];
}

const FILE = "parity/end-state-departures.yaml";

const UNSET_IS_ZERO: Listed["departures"][number] = {
  in: "status",
  at: ["*"],
  terraform: ["", 0, false],
  hawser: [null],
  reason: "Terraform stores a zero value for what AWS does not report and the spec does not set. Hawser leaves it out.",
};

export class Departures {
  readonly #listed: Listed;
  readonly #unused: Set<string>;

  /** An entry of a family that is `incomplete` allows its difference, and need not be used. */
  static of(complete: string[], incomplete: string[]) {
    const listedBy = (families: string[]): Listed => {
      const files = families.map((family): Partial<Listed> => testDataOf(family, FILE) ?? {});
      return {
        notRun: files.flatMap(({ notRun = [] }) => notRun),
        departures: files.flatMap(({ departures = [] }) => departures),
      };
    };
    return new Departures(listedBy(complete), [UNSET_IS_ZERO, ...listedBy(incomplete).departures]);
  }

  constructor(listed: Listed, optional: Listed["departures"] = []) {
    const unexplained = [...listed.notRun, ...listed.departures, ...optional].find(({ reason }) => !reason);
    if (unexplained) throw new Error(`${FILE} gives no reason for ${JSON.stringify(unexplained)}`);
    this.#listed = { ...listed, departures: [...listed.departures, ...optional] };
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
