/** Servers take seconds to start, so a test process keeps the one that a file has done with for its next file. */

interface Server {
  /** Removes all that its last user left. */
  clear(): Promise<void>;
  stop(): Promise<void>;
}

/** On the global object, since each test file gets its own copy of this module. */
const SPARES = Symbol.for("hawser.spares");
const shelf = globalThis as { [SPARES]?: Map<string, Server> };

/** Only for a process that somebody else ends: a spare keeps it alive, and dies with it. */
export function keepSpareServers(): void {
  shelf[SPARES] ??= new Map();
}

/** The spare of this name, or else a new server. Where spares are kept, its `stop` clears it and makes it the spare. */
export async function borrowServer<T extends Server>(name: string, start: () => Promise<T>): Promise<T> {
  const spares = shelf[SPARES];
  if (!spares) return start();
  const spare = spares.get(name) as T | undefined;
  spares.delete(name);
  const server = spare ?? (await start());
  const giveBack = async (): Promise<void> => {
    const isClear = await server.clear().then(
      () => true,
      () => false,
    );
    if (isClear && !spares.has(name)) spares.set(name, server);
    else await server.stop();
  };
  let givenBack: Promise<void> | undefined;
  return { ...server, stop: () => (givenBack ??= giveBack()) };
}
