import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { projectRoot, ProviderBuilds } from "@hawser/catalog";
import type { Sandbox } from "@hawser/sandbox";
import { Interrupted } from "../interruption.ts";
import { describeProblem, inFileOrder, type Problem } from "../manifests/manifest.ts";
import { readManifests } from "../manifests/read.ts";
import { reportReading } from "../manifests/report.ts";
import { counted, warn } from "../output/print.ts";
import { printable, printableLine } from "../terminal.ts";
import { type Applied, applyManifests } from "./apply.ts";
import { exportLine } from "./connect.ts";
import { SANDBOX_VARIABLE } from "./control/protocol.ts";
import { isDetached, runDetached, tieToCommand } from "./detach.ts";
import { isManaged } from "./input/entry.ts";
import { prepare, type Prepared, type PrepareOptions } from "./input/prepare.ts";
import { openSession, type Session, type SessionFlags } from "./session.ts";
import { openView } from "./view.ts";
import { NotReadyError, waitUntilSettled } from "./wait.ts";

export interface SandboxCommandOptions extends SessionFlags {
  /** In milliseconds. */
  timeout: number;
  strict?: boolean;
  keepRunning?: boolean;
  detach?: boolean;
}

/** `hawser sandbox`. However it ends, everything that it started has gone by then, unless it was told to detach. */
export async function runSandbox(
  paths: readonly string[],
  options: SandboxCommandOptions,
  interruption: AbortSignal,
): Promise<void> {
  if (options.detach && !isDetached()) return runDetached(interruption);
  const ending = new AbortController();
  const abort = (reason: unknown): void => ending.abort(reason);
  const signal = AbortSignal.any([interruption, ending.signal]);
  const command = options.detach ? tieToCommand(abort) : undefined;
  const stays = options.keepRunning ?? options.detach ?? process.stdout.isTTY;
  const builds = new ProviderBuilds();
  const prepared = await readInput(paths, { source: builds, strict: options.strict });

  let session: Session | undefined;
  try {
    session = await openSession(prepared, options, { builds, stays, say, signal, abort });
    say(`From another shell, \`hawser sandboxctl\` reads logs and metrics and slows AWS down. To name this sandbox:`);
    say(`  ${exportLine(SANDBOX_VARIABLE, session.control.folder)}`);
    const managed = await apply(session.sandbox, prepared, options, signal);
    const otherKinds = stays ? session.serveOtherKinds().catch(abort) : undefined;
    await waitAndReport(session.sandbox, prepared, managed, options, signal).catch((error: unknown) => {
      // What went wrong is best looked at in a sandbox that still runs.
      if (!stays || !(error instanceof NotReadyError)) throw error;
      process.stderr.write(`error: ${printable(error.message)}\n`);
      process.exitCode = 1;
    });
    if (otherKinds) {
      say(session.instructions);
      if (session.otherFamilies.length > 0) say(`Starting the other providers: ${session.otherFamilies.join(", ")}`);
      await Promise.race([otherKinds, untilAborted(signal)]);
      signal.throwIfAborted();
    }
    // A script takes this file as the sign that it may apply any kind.
    if (options.writeEnv !== undefined) writeFileSync(options.writeEnv, session.control.environment);
    if (!stays) return;
    const how = command ? "Run `hawser sandboxctl stop`" : "Press Ctrl-C, or run `hawser sandboxctl stop`,";
    say(`${how} to stop the sandbox and discard everything in it.`);
    command?.release();
    await untilStopped(signal);
  } catch (error) {
    // Whatever failed after an abort is only its consequence.
    signal.throwIfAborted();
    throw error;
  } finally {
    await session?.stop();
  }
}

function say(message: string): void {
  process.stdout.write(`${printable(message)}\n`);
}

function warnOf(problem: Problem): void {
  warn(printableLine(describeProblem(problem)));
}

async function readInput(given: readonly string[], options: PrepareOptions): Promise<Prepared> {
  const paths = given.length > 0 ? given : [relative(".", join(projectRoot(), "examples")) || "."];
  const reading = readManifests(paths);
  reportReading(reading);
  const prepared = await prepare(paths, reading, options);
  for (const line of prepared.summary) say(line);
  for (const problem of inFileOrder(prepared.warnings)) warnOf(problem);
  return prepared;
}

/** Resolves to the managed resources among what it applied. */
async function apply(
  sandbox: Sandbox,
  { entries }: Prepared,
  { strict }: SandboxCommandOptions,
  signal: AbortSignal,
): Promise<Applied[]> {
  say(`Applying ${counted(entries.length, "object")}`);
  const applied = await applyManifests(sandbox, entries, { say, warn: strict ? undefined : warnOf, signal });
  return applied.filter(({ manifest }) => isManaged(manifest));
}

async function waitAndReport(
  sandbox: Sandbox,
  { entries }: Prepared,
  managed: Applied[],
  { timeout: timeoutMs, strict, logs }: SandboxCommandOptions,
  signal: AbortSignal,
): Promise<void> {
  const view = openView(process.stdout, logs);
  const excused = await waitUntilSettled(sandbox, managed, { view, timeoutMs, strict, signal }).finally(() =>
    view.close(),
  );
  say(describeOutcome(managed.length, excused));
  const madeUp = entries.filter((entry) => entry.madeUp).length;
  if (madeUp > 0)
    say(`That took ${counted(madeUp, "object")} that the sandbox made up. A cluster needs the real ones.`);
}

function describeOutcome(count: number, excused: readonly string[]): string {
  if (count === 0) return "There are no managed resources to wait for.";
  if (excused.length > 0) {
    const ready = `${count - excused.length} of ${counted(count, "managed resource")} turned Ready and Synced.`;
    return [`${ready} The rest are paused, or need a resource that is only observed and is not here:`, ...excused].join(
      "\n",
    );
  }
  return count === 1
    ? "The managed resource is Ready and Synced."
    : `All ${count} managed resources are Ready and Synced.`;
}

async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}

async function untilStopped(signal: AbortSignal): Promise<void> {
  await untilAborted(signal);
  const reason: unknown = signal.reason;
  // Ctrl-C is the ordinary way out, not a failure.
  if (!(reason instanceof Interrupted && reason.signal === "SIGINT")) throw reason;
}
