import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { enrolledCommand, reaperPipe, releaseGroup } from "./reaper.ts";

export interface ProcessOptions {
  /** What errors call the process. */
  name: string;
  command: string;
  args?: readonly string[];
  /** The child's whole environment. Default: ours. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Polled until it returns true; throwing means "not yet". Without it the process counts as ready at once. */
  ready?: (process: RunningProcess) => boolean | Promise<boolean>;
  readyTimeoutMs?: number;
  /** Gives up the wait for readiness and kills the process. */
  signal?: AbortSignal;
  /** Receives stdout and stderr in whole lines. */
  onOutput?: (text: string) => void;
  /** Called when a process that was ready ends without `stop` or `kill`. */
  onCrash?: (error: ProcessError) => void;
}

export interface Exit {
  /** Null when a signal ended the process. */
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface RunningProcess {
  readonly pid: number;
  /** Resolves once the process has ended and all its output is read. */
  readonly exited: Promise<Exit>;
  /** The most recent output, stdout and stderr together. */
  output(): string;
  /** SIGTERM, then SIGKILL after the grace period. */
  stop(graceMs?: number): Promise<Exit>;
  kill(): Promise<Exit>;
}

const keptOutputChars = 256 * 1024;
const tailLines = 15;
const portAttempts = 5;

/** A child failed. The message ends with the last lines that it wrote. */
export class ProcessError extends Error {
  override readonly name = "ProcessError";
  readonly output: string;

  constructor(what: string, output: string) {
    const tail = output.trimEnd().split("\n").slice(-tailLines).join("\n  ");
    super(tail === "" ? `${what}, with no output.` : `${what}. Its last lines:\n  ${tail}`);
    this.output = output;
  }
}

export function describeExit({ code, signal }: Exit): string {
  return code === null ? `was ended by ${signal ?? "a signal"}` : `exited with code ${code}`;
}

/** Starts a child that cannot outlive this process, and waits until it is ready. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  options.signal?.throwIfAborted();
  // A group of its own keeps the terminal's Ctrl-C from it, and lets one signal reach its descendants.
  const child = spawn("/bin/sh", enrolledCommand(options.command, options.args ?? []), {
    cwd: options.cwd,
    env: options.env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe", reaperPipe()],
  });
  const { pid } = child;
  if (pid === undefined) {
    const [cause] = (await once(child, "error")) as [Error];
    throw new Error(`Could not start ${options.name}: ${cause.message}`, { cause });
  }

  let output = "";
  const record = (text: string): void => {
    if (text === "") return;
    output += text;
    if (output.length > 2 * keptOutputChars) output = output.slice(-keptOutputChars);
    options.onOutput?.(text);
  };
  for (const stream of [child.stdout, child.stderr]) if (stream) readWholeLines(stream, record);

  let alive = true;
  let endExpected = false;
  child.once("exit", () => {
    alive = false;
    signalGroup(pid, "SIGKILL");
    releaseGroup(pid);
  });
  const exited = new Promise<Exit>((resolve) => child.once("close", (code, signal) => resolve({ code, signal })));
  const end = (signal: NodeJS.Signals): Promise<Exit> => {
    endExpected = true;
    if (alive) signalGroup(pid, signal);
    return exited;
  };
  const running: RunningProcess = {
    pid,
    exited,
    output: () => output,
    kill: () => end("SIGKILL"),
    stop(graceMs = 15_000) {
      const force = setTimeout(() => void end("SIGKILL"), graceMs);
      return end("SIGTERM").finally(() => clearTimeout(force));
    },
  };

  try {
    await waitUntilReady(running, options);
  } catch (error) {
    await running.kill();
    throw error;
  }
  void exited.then((exit) => {
    if (!endExpected) options.onCrash?.(new ProcessError(`${options.name} ${describeExit(exit)}`, output));
  });
  return running;
}

async function waitUntilReady(running: RunningProcess, options: ProcessOptions): Promise<void> {
  const { name, ready, readyTimeoutMs = 120_000, signal } = options;
  if (!ready) return;
  const probe = async (): Promise<boolean> => ready(running);
  const timedOut = once(AbortSignal.timeout(readyTimeoutMs), "abort").then(() => "timeout" as const);
  for (;;) {
    const outcome = await Promise.race([running.exited, timedOut, probe().catch(() => false)]);
    signal?.throwIfAborted();
    if (outcome === true) return;
    if (outcome === "timeout") {
      throw new ProcessError(`${name} was not ready after ${readyTimeoutMs / 1000} s`, running.output());
    }
    if (outcome !== false) {
      throw new ProcessError(`${name} ${describeExit(outcome)} before it was ready`, running.output());
    }
    await sleep(100);
  }
}

/** Two streams share one log, so a line is passed on only when it is complete. */
function readWholeLines(stream: NodeJS.ReadableStream, onText: (text: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    const text = partial + chunk;
    const cut = text.lastIndexOf("\n") + 1;
    partial = text.slice(cut);
    onText(text.slice(0, cut));
  });
  stream.on("end", () => onText(partial === "" ? "" : `${partial}\n`));
}

function signalGroup(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-id, signal);
  } catch (error) {
    // An empty group is ESRCH; on macOS, a group of zombies is EPERM.
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ESRCH" && code !== "EPERM") throw error;
  }
}

const portsGivenOut = new Set<number>();

/** A loopback port that was free a moment ago. Start its user inside `retryOnPortClash`. */
export async function freePort(): Promise<number> {
  for (;;) {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    await once(server.close(), "close");
    // A port that we gave out may look free because its server is starting or restarting.
    if (portsGivenOut.has(port)) continue;
    portsGivenOut.add(port);
    return port;
  }
}

/** Runs `start` again when its process found a port taken. `start` must pick new ports each time. */
export async function retryOnPortClash<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      const clash = error instanceof ProcessError && /address already in use|EADDRINUSE/i.test(error.output);
      if (!clash || attempt === portAttempts) throw error;
    }
  }
}
