import { defineConfig } from "vitest/config";
import quick from "../../vitest.config.ts";

/** Installing from git downloads every build tool and builds from nothing, which takes minutes. */
export default defineConfig({
  test: { ...quick.test, include: ["test/install/*.check.ts"], testTimeout: 900_000, hookTimeout: 1_800_000 },
});
