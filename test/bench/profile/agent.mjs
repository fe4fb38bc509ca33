/** Loaded into a provider by `--profile`. One SIGUSR2 starts the CPU profile, and the next writes it and the heap's state. */
import { renameSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { getHeapSpaceStatistics } from "node:v8";

const prefix = new URL(import.meta.url).searchParams.get("prefix");
const session = new Session();

async function start() {
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  process.once("SIGUSR2", () => void finish());
}

async function finish() {
  const heap = { ...process.memoryUsage(), spaces: getHeapSpaceStatistics() };
  writeFileSync(`${prefix}.cpuprofile`, JSON.stringify((await session.post("Profiler.stop")).profile));
  await session.post("HeapProfiler.collectGarbage");
  writeFileSync(`${prefix}.partial`, JSON.stringify({ ...heap, live: process.memoryUsage().heapUsed }));
  renameSync(`${prefix}.partial`, `${prefix}.heap.json`);
}

process.once("SIGUSR2", () => void start());
