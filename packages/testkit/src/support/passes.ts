const keyOf = (family: string, kind: string, { name, namespace = "" }) => `${family} ${kind} ${namespace}/${name}`;

/** The passes that the providers have finished over each object, by their debug logs. */
export class PassCounts {
  readonly #counts = new Map<string, number>();

  /** Takes a provider's output, in whole lines. */
  read(family: string, output: string) {
    for (const line of output.split("\n")) {
      if (!line.includes('"msg":"reconciled"')) continue;
      const entry = JSON.parse(line);
      const key = keyOf(family, entry.kind, entry);
      this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
  }

  over({ apiVersion, kind, metadata }): number {
    return this.#counts.get(keyOf(apiVersion.split(".")[0], kind, metadata)) ?? 0;
  }
}
