/** Holds differences against a family's request-departures.yaml, and remembers which of its entries were needed. */
import { testDataOf } from "../../support/families.ts";
import type { Difference } from "./compare.ts";

export interface Departure {
  /** Limits it to the lives and steps that match one of these, as `life/step`. */
  in?: string[];
  what: string[];
  reason: string;
  source: string;
}

/** By kind. */
export type Listed = Record<string, Departure[]>;

/** `*` stands for any text. */
const matcher = (pattern: string) =>
  new RegExp(`^${pattern.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", ".*")}$`);

export class Departures {
  readonly #entries;
  readonly #used = new Set<object>();

  static of(family: string) {
    const byKind = Object.entries<Departure[]>(testDataOf(family, "parity/request-departures.yaml") ?? {});
    return new Departures(Object.fromEntries(byKind.map(([kind, listed]) => [`${family}/${kind}`, listed])));
  }

  constructor(listed: Listed) {
    this.#entries = Object.entries(listed).flatMap(([kind, departures]) =>
      departures.map(({ what, in: places = ["*"], reason, source }) => {
        if (!reason || !source)
          throw new Error(`request-departures.yaml lacks a reason or a source for ${kind} ${what.join()}`);
        const patterns = (texts: string[]) => texts.map((text) => ({ text, pattern: matcher(text) }));
        return { kind, what: patterns(what), places: patterns(places) };
      }),
    );
  }

  allows({ kind, life, step, what }: Difference): boolean {
    for (const entry of this.#entries.filter((each) => each.kind === kind)) {
      const member = entry.what.find(({ pattern }) => pattern.test(what));
      const place = entry.places.find(({ pattern }) => pattern.test(`${life}/${step}`));
      if (!member || !place) continue;
      this.#used.add(member).add(place);
      return true;
    }
    return false;
  }

  get kinds() {
    return [...new Set(this.#entries.map(({ kind }) => kind))];
  }

  /** Each pattern that no difference of the kind has needed. */
  unused(kind: string): string[] {
    return this.#entries
      .filter((entry) => entry.kind === kind)
      .flatMap(({ what, places }) =>
        [...what, ...places.filter(({ text }) => text !== "*")]
          .filter((each) => !this.#used.has(each))
          .map(({ text }) => text),
      );
  }
}
