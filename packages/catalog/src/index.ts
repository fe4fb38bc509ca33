export * from "./builds.ts";
export type * from "./crd.ts";
export * from "./families.ts";
export * from "./sources.ts";
