/** Runs the rows of a table of the reconciler's behaviour. */
import { describe, expect, test } from "vitest";
import { Scenario } from "./scenario.ts";
import type { KindName } from "./world/models.ts";
import type { WorldOptions } from "./world/world.ts";

export interface Row {
  name: string;
  kind: KindName;
  cloud?: WorldOptions["cloud"];
  steps(s: Scenario): Promise<unknown>;
  writes: string[];
  /** "gone" for an object that has been let go. */
  conditions: Record<string, string | RegExp> | "gone";
  /** An undefined part must be absent. */
  record?: Record<string, unknown>;
  also?(s: Scenario): void;
}

export const READY = { Ready: "Available", Synced: "ReconcileSuccess" };

/** Each row runs in both scopes. */
export function table(title: string, rows: Row[]) {
  describe(title, () => {
    test.each(rows.map((row) => [row.kind, row.name, row] as const))("%s: %s", async (kind, _name, row) => {
      for (const namespace of [undefined, "default"]) {
        const s = new Scenario({ kind, cloud: row.cloud }, namespace);
        try {
          await row.steps(s);
          check(s, row);
        } finally {
          s.close();
        }
      }
    });
  });
}

function check(s: Scenario, row: Row) {
  expect(s.writes).toEqual(row.writes);
  if (row.conditions === "gone") expect(s.peek(s.key)).toBeUndefined();
  else {
    const wanted = Object.entries(row.conditions).map(([type, text]) => [
      type,
      typeof text === "string" ? text : expect.stringMatching(text),
    ]);
    expect(s.conditions).toMatchObject(Object.fromEntries(wanted));
  }
  const absent = Object.fromEntries(Object.keys(row.record ?? {}).map((part) => [part, undefined]));
  if (row.record) expect({ ...absent, ...s.record }).toMatchObject(row.record);
  expect(s.replicas.flatMap(({ errors }) => errors)).toEqual([]);
  row.also?.(s);
}
