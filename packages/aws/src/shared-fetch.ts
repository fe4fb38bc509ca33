const REMEMBER_FAILURE_MS = 5000;

/** One fetch for all who ask while it runs. A failure answers everyone for a few seconds more. */
export class SharedFetch<T> {
  readonly #fetch: () => Promise<T>;
  #latest: Promise<T> | undefined;
  #answersUntil = 0;

  constructor(fetch: () => Promise<T>) {
    this.#fetch = fetch;
  }

  run(): Promise<T> {
    if (this.#latest === undefined || performance.now() >= this.#answersUntil) {
      this.#answersUntil = Infinity;
      this.#latest = this.#fetch().then(
        (value) => {
          this.#latest = undefined;
          return value;
        },
        (error: unknown) => {
          this.#answersUntil = performance.now() + REMEMBER_FAILURE_MS;
          throw error;
        },
      );
    }
    return this.#latest;
  }
}
