import { defineConfig } from "vitest/config";
import quick from "./vitest.config.ts";

/** The tests that would take `npm test` past ten minutes. */
export default defineConfig({
  test: { ...quick.test, include: ["{codegen,packages,apps,test}/**/*.slow.ts"] },
});
