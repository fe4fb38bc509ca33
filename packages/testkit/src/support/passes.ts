import { keyOf } from "@hawser/kube";
import { familyOfObject } from "./families.ts";

const idOf = (family: string, kind: string, metadata) => `${family} ${kind} ${keyOf(metadata)}`;

/** The passes that the providers have finished over each object, by their debug logs. */
export class PassCounts {
  readonly #counts = new Map<string, number>();

  /** Takes a provider's output, in whole lines. */
  read(family: string, output: string) {
    for (const line of output.split("\n")) {
      if (!line.includes('"msg":"reconciled"')) continue;
      const entry = JSON.parse(line);
      const id = idOf(family, entry.kind, entry);
      this.#counts.set(id, (this.#counts.get(id) ?? 0) + 1);
    }
  }

  over(object): number {
    return this.#counts.get(idOf(familyOfObject(object)!, object.kind, object.metadata)) ?? 0;
  }
}
