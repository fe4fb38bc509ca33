/** A started sandbox, with all that lets a user look into it and steer it. */
import { FAMILIES, type Family, type ProviderBuilds } from "@hawser/catalog";
import { messageOf } from "@hawser/kube";
import { startSandbox } from "@hawser/sandbox";
import type { Sandbox } from "@hawser/sandbox";
import { startOrUndo } from "@hawser/toolchain";
import { Interrupted } from "../interruption.ts";
import { printable } from "../terminal.ts";
import { emptyEnvironmentFile, instructions } from "./connect.ts";
import { logFiles, ProviderLogs } from "./control/logs.ts";
import { serveMetrics } from "./control/metrics.ts";
import { Pace } from "./control/pace.ts";
import { startControl, type Control } from "./control/server.ts";
import type { Prepared } from "./input/prepare.ts";
import { serveOtherKinds } from "./other-kinds.ts";
import { providerArgsWith } from "./provider-args.ts";
import { standInReaderRole } from "./stand-ins/kinds.ts";

/** Durations are in milliseconds. */
export interface SessionFlags {
  family?: Family[];
  writeEnv?: string;
  logs?: boolean;
  logDir?: string;
  metricsPort?: number;
  providerArg?: string[];
  slow?: number;
  latency?: number;
  maintenanceEvery?: number;
}

interface Setting {
  builds: ProviderBuilds;
  /** The user may go on to apply any kind with kubectl. */
  stays: boolean;
  say: (message: string) => void;
  signal: AbortSignal;
  /** Ends the command: something crashed, or the user said so. */
  abort: (reason: unknown) => void;
}

export interface Session {
  sandbox: Sandbox;
  control: Control;
  instructions: string;
  /** The providers that the input does not need, which `serveOtherKinds` starts. */
  otherFamilies: Family[];
  /** For a sandbox that stays. */
  serveOtherKinds(): Promise<void>;
  stop(): Promise<void>;
}

export function openSession(prepared: Prepared, flags: SessionFlags, setting: Setting): Promise<Session> {
  const { builds, stays, say, signal, abort } = setting;
  const wanted = stays ? (flags.family ?? FAMILIES) : [];
  const families = FAMILIES.filter((family) => prepared.families.includes(family) || wanted.includes(family));
  const otherFamilies = families.filter((family) => !prepared.families.includes(family));
  return startOrUndo(async (teardown) => {
    const atEnd = (step: () => unknown): void => teardown.add(async () => await step());
    const started: { sandbox?: Sandbox; control?: Control } = {};
    atEnd(() => started.control?.close());

    // A flag that cannot work fails before any server starts.
    const providerArgs = providerArgsWith(flags.providerArg ?? []);
    const logs = await openLogs(flags, families, abort);
    const { writeEnv } = flags;
    if (writeEnv !== undefined) await forFlag("--write-env", () => emptyEnvironmentFile(writeEnv));
    const metrics = await forFlag("--metrics-port", () =>
      serveMetrics(flags.metricsPort ?? 0, families, () => started.sandbox),
    );
    atEnd(() => metrics.close());

    const sandbox = (started.sandbox = await startSandbox({
      builds,
      families: prepared.families,
      providerArgs,
      extraCrds: prepared.crds,
      garbageCollection: true,
      onProgress: say,
      onProviderOutput: logs.write,
      onCrash: abort,
      signal,
    }));
    atEnd(() => sandbox.stop());
    await sandbox.apply(standInReaderRole());
    const stopping = new AbortController();
    atEnd(() => stopping.abort());
    const otherKinds = {
      families: otherFamilies,
      standIns: new Set(prepared.crds.map(({ metadata }) => metadata.name)),
    };

    const pace = new Pace(sandbox.aws);
    pace.setSlowness(flags.slow);
    pace.setLatency(flags.latency);
    if (flags.maintenanceEvery !== undefined) {
      const timer = setInterval(() => void sandbox.aws.runMaintenanceWindow().catch(abort), flags.maintenanceEvery);
      atEnd(() => clearInterval(timer));
    }

    const stop = (): void => abort(new Interrupted("SIGINT"));
    const control = (started.control = await startControl({
      sandbox,
      families,
      logs,
      pace,
      metricsOrigin: metrics.origin,
      stop,
    }));
    return {
      sandbox,
      control,
      instructions: instructions(sandbox, families, metrics.origin),
      otherFamilies,
      serveOtherKinds: () => serveOtherKinds(sandbox, otherKinds, stopping.signal),
      stop: () => teardown.run(),
    };
  });
}

async function openLogs(
  { logs: shown, logDir }: SessionFlags,
  families: readonly Family[],
  abort: Setting["abort"],
): Promise<ProviderLogs> {
  const logs = new ProviderLogs();
  if (shown) logs.follow((_family, text) => process.stderr.write(printable(text)));
  const onError = (error: unknown): void => abort(flagError("--log-dir", error));
  if (logDir !== undefined) logs.follow(await forFlag("--log-dir", () => logFiles(logDir, families, onError)));
  return logs;
}

const flagError = (flag: string, cause: unknown): Error => new Error(`${flag}: ${messageOf(cause)}`, { cause });

async function forFlag<T>(flag: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw flagError(flag, error);
  }
}
