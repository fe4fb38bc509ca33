/** A seeded slice of `npm run test:simulation`, and a sample of how it fails. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GUARDS } from "./guards.ts";
import { historyOf } from "./histories/history.ts";
import { LIMITS } from "./histories/limits.ts";
import { sourceWithout, withProgram } from "./program.ts";

const SLICE = { from: 1, count: 250 };

test("no history of the slice breaks an invariant", async () => {
  const { histories, failures } = await withProgram(undefined, (program) =>
    program.search({ ...SLICE, maxFailures: 3 }),
  );
  expect(failures).toEqual([]);
  expect(histories).toBe(SLICE.count);
}, 300_000);

test("a failure shrinks, and replays from its seed", () =>
  withProgram(
    GUARDS.find(({ name }) => name === "record-from-status"),
    async (program) => {
      const { seed, shrunk, message } = (await program.search({ ...SLICE, maxFailures: 1 })).failures[0]!;
      expect(shrunk.steps.length).toBeLessThan(historyOf(seed).steps.length);
      expect(shrunk.steps.map((step) => step.do)).toContain("replace");
      const replay = await program.replay(seed);
      expect(replay.failed, message).toBe(true);
      expect(await program.replay(seed)).toEqual(replay);
    },
  ));

test.for(GUARDS)("the code of the guard $name is where the list says", async (guard) => {
  await expect(sourceWithout(guard)).resolves.toContain(guard.put);
});

test("each limit that excuses a finding is documented under its name", () => {
  const guarantees = readFileSync(join(import.meta.dirname, "../../docs/guarantees.md"), "utf8");
  expect(LIMITS.filter((limit) => !guarantees.includes(`| \`${limit}\` |`))).toEqual([]);
});
