/** The slow suites, for any family that has no `test/` of its own to run them from. */
import { sourceFamilies } from "@hawser/catalog";
import { testFields } from "@hawser/testkit/fields";
import { testRivals } from "@hawser/testkit/rivals";
import { describe } from "vitest";
import { isInFirstLayout } from "../first-layout.ts";

for (const family of sourceFamilies()) {
  describe.runIf(isInFirstLayout(family))(family, async () => {
    if (!isInFirstLayout(family)) return;
    await testFields(family);
    await testRivals(family);
  });
}
