/** What tests are written with. Importing it loads no family. */
export * from "./rivals/harm.ts";
export * from "./rivals/kubectl.ts";
export * from "./rivals/rivals.ts";
export * from "./rivals/successors.ts";
export * from "./support/examples.ts";
export * from "./support/families.ts";
export * from "./support/observe.ts";
export * from "./support/restart.ts";
export * from "./support/rounds.ts";
export * from "./support/tenant.ts";
export * from "./support/world.ts";
