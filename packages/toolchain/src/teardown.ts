/** Steps that undo a start, run once each and last first. */
export class Teardown {
  readonly #steps: (() => Promise<unknown>)[] = [];
  #finished: Promise<void> | undefined;

  add(step: () => Promise<unknown>): void {
    this.#steps.push(step);
  }

  /** Runs every step, even after one fails. Later calls share the first call's result. */
  run(): Promise<void> {
    return (this.#finished ??= this.#runSteps());
  }

  async #runSteps(): Promise<void> {
    const failures: unknown[] = [];
    for (const step of this.#steps.toReversed()) await step().catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }
}

/** Runs `start`, and undoes what it did so far if it fails. */
export async function startOrUndo<T>(start: (teardown: Teardown) => Promise<T>): Promise<T> {
  const teardown = new Teardown();
  try {
    return await start(teardown);
  } catch (error) {
    await teardown.run();
    throw error;
  }
}

/** Like `Promise.all`, but waits for every start before it fails, so that none finishes after the teardown. */
export async function allStarted<T extends readonly unknown[] | []>(
  starts: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  const firstFailure = Promise.all(starts);
  await Promise.allSettled([firstFailure, ...starts]);
  return firstFailure;
}
