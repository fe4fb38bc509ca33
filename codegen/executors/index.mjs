// Nx reads TypeScript only with a compiler that the project does not have, so the executor is loaded through tsx.
import { tsImport } from "tsx/esm/api";

const load = () => tsImport("../src/executor.ts", import.meta.url);

export const generate = async (options) => (await load()).generate(options);
export const generateBatch = async (_graph, tasks) => (await load()).generateBatch(tasks);
