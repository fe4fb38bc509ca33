/** Each family runs the suites from its own `test/`. One in the first release's layout has none, and runs them here. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { familyFolder, projectRoot, sourceFamilies } from "@hawser/catalog";
import { testKinds } from "@hawser/testkit/kinds";
import { describe, expect, test } from "vitest";
import { SUITES } from "../../codegen/src/scaffold/tests.ts";
import { isInFirstLayout } from "../first-layout.ts";

for (const family of sourceFamilies()) {
  if (isInFirstLayout(family)) describe(family, () => testKinds(family, { mayBeUncounted: true }));
  else {
    test(`${family} runs every suite`, () => {
      const files = Object.keys(SUITES);
      expect(files.filter((file) => !existsSync(join(projectRoot(), familyFolder(family), "test", file)))).toEqual([]);
    });
  }
}
