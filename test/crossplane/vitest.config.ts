import { defineConfig } from "vitest/config";
import quick from "../../vitest.config.ts";

/** For main.ts alone, which supplies the settings and the network namespace. */
export default defineConfig({
  test: {
    ...quick.test,
    include: ["test/crossplane/scenarios/*.ts"],
    // Crossplane's ports are fixed.
    maxWorkers: 1,
    testTimeout: 1_800_000,
    hookTimeout: 600_000,
    reporters: ["verbose"],
  },
});
