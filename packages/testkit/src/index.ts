/** What tests are written with. Importing it loads no family. */
export type { CompatFacts } from "./compat/facts.ts";
export type { ReadBack, TerraformFacts, Variant } from "./parity/facts.ts";
export type { Expectations } from "./recordings/expectations.ts";
export * from "./rivals/harm.ts";
export * from "./rivals/kubectl.ts";
export * from "./rivals/rivals.ts";
export * from "./rivals/successors.ts";
export * from "./support/examples.ts";
export * from "./support/families.ts";
export type { SuiteFacts } from "./support/family-facts.ts";
export * from "./support/observe.ts";
export * from "./support/passes.ts";
export * from "./support/restart.ts";
export * from "./support/rounds.ts";
export * from "./support/tenant.ts";
export * from "./support/world.ts";
