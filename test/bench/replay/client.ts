import { fileURLToPath } from "node:url";
import { freePort, retryOnPortClash, startProcess } from "@hawser/toolchain";
import type { Counts, Entry } from "./account.ts";

export type Replay = Awaited<ReturnType<typeof startReplay>>;

export function replayAt(endpoint: string) {
  const control = async <T>(name: string, input: unknown = null) => {
    const response = await fetch(`${endpoint}/control/${name}`, { method: "POST", body: JSON.stringify(input) });
    return (await response.json()) as T;
  };
  /** Throws once a client has asked for something that the replay cannot do, since no figure would then hold. */
  const counts = async () => {
    const answer = await control<Counts>("counts");
    if (answer.unsupported.length > 0) throw new Error(`The replay cannot answer ${answer.unsupported[0]}.`);
    return answer;
  };
  return {
    endpoint,
    add: (entries: Entry[]) => control("add", entries),
    restartCounts: (pollIntervalMs: number) => control("restart-counts", pollIntervalMs),
    async modified() {
      await counts();
      return control<Record<string, number | undefined>>("modified");
    },
    counts,
  };
}

/** In a process of its own, so that seeding and measuring never delay its answers. */
export function startReplay(latencyMs: number, onCrash: (error: Error) => void) {
  return retryOnPortClash(async () => {
    const port = await freePort();
    const replay = replayAt(`http://127.0.0.1:${port}`);
    const running = await startProcess({
      name: "the replay",
      command: process.execPath,
      args: [...process.execArgv, fileURLToPath(new URL("main.ts", import.meta.url)), `${port}`, `${latencyMs}`],
      ready: async () => Boolean(await replay.counts()),
      onCrash,
    });
    return { ...replay, stop: () => running.kill() };
  });
}
