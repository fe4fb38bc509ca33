export * from "./comparators.ts";
export * from "./config.ts";
export * from "./provider.ts";
export { stableJson } from "./json-document.ts";
export type { BoundKind } from "./line.ts";
export { managedKind } from "./managed-kind.ts";
export * from "./table.ts";
export { TOKEN_TAG } from "./tags.ts";
export { isEmpty } from "./values.ts";
