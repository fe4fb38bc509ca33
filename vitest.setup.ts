/** Runs before each test file. The files of one process share its libraries and spare servers, and nothing else. */
import { vi } from "vitest";
import { keepSpareServers } from "./packages/toolchain/src/spares.ts";

keepSpareServers();
vi.useRealTimers();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.resetModules();
