// Gives Nx each project's tags and targets. Nx reads TypeScript only with a compiler that the project does not have.
import { tsImport } from "tsx/esm/api";

async function findProjects() {
  const { configurations } = await tsImport("./targets.ts", import.meta.url);
  return [["package.json", { projects: configurations() }]];
}

export const createNodes = ["package.json", findProjects];
