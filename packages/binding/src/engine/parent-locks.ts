import { Refusal } from "@hawser/runtime";

/** Well within the settling time, which a create that waits here has already begun to use up. */
const MAX_WAIT_MS = 5000;

/** Lets one write at a time go to a parent. Left to collide and back off, a burst of them takes minutes to drain. */
export class ParentLocks {
  /** For each parent that is being written to, who waits for it. */
  readonly #waiting = new Map<string, (() => void)[]>();

  async take<T>(parent: string, write: () => Promise<T>): Promise<T> {
    await this.#turnAt(parent);
    try {
      return await write();
    } finally {
      const next = this.#waiting.get(parent)?.shift();
      if (next) next();
      else this.#waiting.delete(parent);
    }
  }

  #turnAt(parent: string): Promise<void> {
    const queue = this.#waiting.get(parent);
    if (!queue) {
      this.#waiting.set(parent, []);
      return Promise.resolve();
    }
    return new Promise((resolve, reject) => {
      const begin = (): void => {
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(() => {
        queue.splice(queue.indexOf(begin), 1);
        reject(new Refusal(`AWS takes one change to ${parent} at a time, and others are ahead of this one`));
      }, MAX_WAIT_MS);
      queue.push(begin);
    });
  }
}
