import { createHash } from "node:crypto";
import type { Example } from "../support/examples.ts";
import { type Fault, FAULTS } from "./faults.ts";
import { type Phase, PHASES } from "./trial.ts";

export interface Strike {
  fault: string;
  phase: Phase;
  index: number;
}

/** The faults of one trial. */
export type Schedule = Strike[];

/** How many writes each phase makes when nothing goes wrong. */
export type WriteCounts = Record<Phase, { kube: number; aws: number }>;

export const nameOf = (schedule: Schedule) =>
  schedule.map(({ phase, fault, index }) => `${phase}.${fault}.${index}`).join("+");

export function parseSchedule(name: string): Schedule {
  return name.split("+").map((strike) => {
    const [phase, fault = "", index] = strike.split(".");
    if (!PHASES.includes(phase as Phase) || !fault) throw new Error(`"${strike}" is not <phase>.<fault>.<index>`);
    return { phase: phase as Phase, fault, index: Number(index ?? 0) };
  });
}

/** Every fault at every write that it can strike. */
export function everyStrike(faults: Record<string, Fault>, example: Example, counts: WriteCounts): Strike[] {
  return Object.entries(faults).flatMap(([fault, { at, phases = PHASES, firstOnly, applies }]) => {
    if (applies && !applies(example)) return [];
    return phases.flatMap((phase) => {
      const points = at === "phase" || firstOnly ? 1 : counts[phase][at];
      return Array.from({ length: points }, (_, index) => ({ fault, phase, index }));
    });
  });
}

/** Numbers in [0, 1) that depend only on the seed and the label. */
export function randomFrom(seed: number, label: string) {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed} ${label} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

export function sample<T>(items: T[], count: number, random: () => number): T[] {
  const shuffled = items.map((item) => ({ item, order: random() })).sort((a, b) => a.order - b.order);
  return shuffled.slice(0, count).map(({ item }) => item);
}

/** Two or three faults in one life, the first of them during the create. */
export function combinations(strikes: Strike[], count: number, random: () => number): Schedule[] {
  // A family's own faults are never paired.
  const combinable = strikes.filter(({ fault }) => fault in FAULTS && !FAULTS[fault]!.alone);
  const inCreate = combinable.filter(({ phase }) => phase === "create");
  return Array.from({ length: count }, () => [
    ...sample(inCreate, 1, random),
    ...sample(combinable, random() < 0.5 ? 1 : 2, random),
  ]);
}
