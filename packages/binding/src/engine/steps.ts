/** Calls that finish a create. Each is owed in the record from the intent until AWS has accepted it. */
import { type Applied, type Change, OWED } from "@hawser/runtime";
import type { Table } from "../table/table.ts";

const entryOf = (step: string): string => `+${step}`;

const stepsOf = ({ steps = {} }: Table): string[] => Object.keys(steps);

export const owedSteps = (table: Table): Applied =>
  Object.fromEntries(stepsOf(table).map((step) => [entryOf(step), OWED]));

/** An adopted resource has no such entry, so none of its steps is ever due. */
export const dueSteps = (table: Table, applied: Applied = {}): Change[] =>
  stepsOf(table)
    .filter((step) => entryOf(step) in applied)
    .map((step) => ({ field: step, applied: { [entryOf(step)]: undefined }, neededForReady: true }));
