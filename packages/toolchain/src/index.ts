export * from "./conda.ts";
export * from "./probe.ts";
export * from "./process.ts";
export * from "./reaper.ts";
export * from "./servers.ts";
export * from "./spares.ts";
export * from "./teardown.ts";
