// Nx reads TypeScript only with a compiler that the project does not have, so the generators are loaded through tsx.
import { register } from "tsx/esm/api";

register();

export const family = async (tree, options) => (await import("../src/scaffold/family.ts")).default(tree, options);
export const kind = async (tree, options) => (await import("../src/scaffold/kind.ts")).default(tree, options);
