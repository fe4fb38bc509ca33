import type { KubeObject } from "@hawser/kube";
import { type Indexer, Indexes } from "./indexes.ts";

interface Question {
  indexer: Indexer;
  keys: string[];
  found: KubeObject[];
}

/**
 * Answers lookups from a listing that begins after they were asked. One runs at a time, for all who have asked since the
 * last began, and it keeps only what they asked for: a kind may be far too large to list for each.
 */
export class SharedListing {
  readonly #pages: () => AsyncIterable<KubeObject[]>;
  #running: Promise<unknown> = Promise.resolve();
  #next: { questions: Question[]; answered: Promise<void> } | undefined;

  constructor(pages: () => AsyncIterable<KubeObject[]>) {
    this.#pages = pages;
  }

  async lookUp(indexer: Indexer, keys: string[]): Promise<KubeObject[]> {
    const question: Question = { indexer, keys, found: [] };
    const { questions, answered } = (this.#next ??= this.#schedule());
    questions.push(question);
    await answered;
    return question.found;
  }

  #schedule(): { questions: Question[]; answered: Promise<void> } {
    const questions: Question[] = [];
    const answered = this.#running.then(async () => {
      this.#next = undefined;
      for await (const page of this.#pages()) {
        const indexes = new Indexes(page);
        for (const { indexer, keys, found } of questions) found.push(...indexes.lookUp(indexer, keys));
      }
    });
    this.#running = answered.catch(() => undefined);
    return { questions, answered };
  }
}
