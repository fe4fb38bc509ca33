/** A sample of `npm run test:simulation -- --guards`. */
import { expect, test } from "vitest";
import { GUARDS } from "./guards.ts";
import { failureWithout, withProgram } from "./program.ts";

const firstOfEachRule = GUARDS.filter(({ rule }, index) => rule !== GUARDS[index - 1]?.rule);

test.for(firstOfEachRule)("$rule: the simulation fails without the guard $name", async (guard) => {
  expect(
    await withProgram(undefined, (intact) => failureWithout(guard, intact, { from: 1, count: 1000 })),
  ).toBeDefined();
});
