import { MAX_DELAY_MS } from "@hawser/kube";
import type { PollBatch, BatchKey } from "../kind.ts";

/** How long objects are read one by one after a bulk read proved useless. */
const GIVEN_UP_MS = 3_600_000;

interface Entry {
  subject: string;
  dueAt: number;
  /** From when it may be polled early, to fill a batch. */
  openAt: number;
}

interface Group {
  name: string;
  entries: Map<string, Entry>;
  timer?: NodeJS.Timeout;
  timerAt: number;
}

export interface PollBatcherOptions {
  /** The most objects in a batch. */
  size: number;
  /** `batch` is missing for an object that must be read by itself. */
  onDue: (key: string, batch: PollBatch | undefined) => void;
  onGiveUp: (group: string, why: string) => void;
}

/**
 * Gathers the polls of objects at rest into batches. When one falls due, those of its group that are past half their
 * wait go with it, so batches fill up by themselves and no poll is ever late.
 */
export class PollBatcher {
  readonly #options: PollBatcherOptions;
  readonly #groups = new Map<string, Group>();
  readonly #groupOf = new Map<string, Group>();
  readonly #givenUpUntil = new Map<string, number>();

  constructor(options: PollBatcherOptions) {
    this.#options = options;
  }

  add(key: string, { group: name, subject }: BatchKey, delayMs: number): void {
    this.remove(key);
    const group = this.#groups.get(name) ?? this.#open(name);
    const now = Math.floor(performance.now());
    group.entries.set(key, { subject, dueAt: now + delayMs, openAt: now + delayMs / 2 });
    this.#groupOf.set(key, group);
    this.#arm(group, now + delayMs);
  }

  /** Makes an object due now, and says whether it was waiting here. */
  expedite(key: string): boolean {
    const group = this.#groupOf.get(key);
    const entry = group?.entries.get(key);
    if (!group || !entry) return false;
    entry.dueAt = entry.openAt = Math.min(entry.dueAt, performance.now());
    this.#arm(group, entry.dueAt);
    return true;
  }

  remove(key: string): void {
    const group = this.#groupOf.get(key);
    this.#groupOf.delete(key);
    group?.entries.delete(key);
    if (group?.entries.size === 0) this.#close(group);
  }

  #open(name: string): Group {
    const group = { name, entries: new Map<string, Entry>(), timerAt: Infinity };
    this.#groups.set(name, group);
    return group;
  }

  #close(group: Group): void {
    clearTimeout(group.timer);
    this.#groups.delete(group.name);
  }

  #arm(group: Group, at: number): void {
    if (group.timerAt <= at) return;
    clearTimeout(group.timer);
    group.timerAt = at;
    group.timer = setTimeout(() => this.#call(group), Math.min(MAX_DELAY_MS, Math.max(0, at - performance.now())));
  }

  #call(group: Group): void {
    // A timer may fire a moment before the clock says that it should.
    const now = performance.now() + 1;
    const { size } = this.#options;
    const due: [string, Entry][] = [];
    const open: [string, Entry][] = [];
    for (const pair of group.entries) if (pair[1].openAt <= now) (pair[1].dueAt <= now ? due : open).push(pair);
    if (due.length > 0) {
      const room = size === Infinity ? size : (size - (due.length % size)) % size;
      const called = [...due, ...open.slice(0, room)];
      for (let at = 0; at < called.length; at += size) this.#begin(group.name, called.slice(at, at + size));
    }
    let next = Infinity;
    for (const { dueAt } of group.entries.values()) next = Math.min(next, dueAt);
    group.timerAt = Infinity;
    this.#arm(group, next);
  }

  #begin(group: string, members: [string, Entry][]): void {
    if ((this.#givenUpUntil.get(group) ?? Infinity) <= performance.now()) this.#givenUpUntil.delete(group);
    const shares = members.length > 1 && !this.#givenUpUntil.has(group);
    const batch: PollBatch = {
      subjects: members.map(([, { subject }]) => subject),
      giveUp: (why) => {
        if (!this.#givenUpUntil.has(group)) this.#options.onGiveUp(group, why);
        this.#givenUpUntil.set(group, performance.now() + GIVEN_UP_MS);
      },
    };
    for (const [key] of members) {
      this.remove(key);
      this.#options.onDue(key, shares ? batch : undefined);
    }
  }
}
