/** Runs a built provider as its pod does: on the image's Node and flags, serving its webhook, and being scraped. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Family } from "@hawser/catalog";
import { standInEnvironment } from "@hawser/sandbox";
import { answersOk } from "@hawser/toolchain";
import { seriesOf } from "./api-server.ts";
import { now, sum } from "./arithmetic.ts";
import { untilAtLeast } from "./progress.ts";
import type { Rig } from "./rig.ts";

const SCRAPE_MS = 15_000;
const PROBE_MS = 10;
const READY_LIMIT_MS = 120_000;

export interface Running {
  pid: number;
  startedAt: number;
  /** From just before the process was spawned until /readyz first answered 200. */
  readyMs: number;
  /** A metric's series, scraped now. */
  series(name: string): Promise<ReturnType<typeof seriesOf>>;
  /** Their sum. */
  metric(name: string): Promise<number>;
}

/** Scrapes a process that has just been spawned, and calls `use` once it is ready. */
export async function whenReady<T>(
  { pid, healthUrl, metricsUrl }: { pid: number | undefined; healthUrl: string; metricsUrl: string },
  startedAt: number,
  use: (running: Running) => Promise<T>,
) {
  const scraper = setInterval(() => void answersOk(metricsUrl), SCRAPE_MS);
  const series = async (name: string) => seriesOf(await (await fetch(metricsUrl)).text(), name);
  const metric = async (name: string) => sum((await series(name)).map(({ value }) => value));
  try {
    while (!(await answersOk(`${healthUrl}/readyz`))) {
      if (now() - startedAt > READY_LIMIT_MS) throw new Error("The controller never became ready.");
      await sleep(PROBE_MS);
    }
    return await use({ pid: pid!, startedAt, readyMs: now() - startedAt, series, metric });
  } finally {
    clearInterval(scraper);
  }
}

export async function withProvider<T>(
  rig: Rig,
  family: Family,
  args: string[],
  use: (provider: Running) => Promise<T>,
  nodeFlags: string[] = [],
) {
  const { sandbox, options } = rig;
  const provider = sandbox.provider(family);
  const kubeconfig = await sandbox.controlPlane.kubeconfigFor(provider.user);
  const startedAt = now();
  await provider.start({
    node: { command: rig.node, flags: [...options.nodeFlags, ...nodeFlags] },
    args: [...args, ...options.providerArgs],
    env: { ...options.nodeEnvironment, ...standInEnvironment(rig.endpoint) },
    kubeconfig,
    waitForReady: false,
  });
  try {
    return await whenReady(provider, startedAt, use);
  } catch (error) {
    rig.log(`The last lines of provider-${provider.family}:\n${provider.logs().split("\n").slice(-10).join("\n")}`);
    throw error;
  } finally {
    await provider.stop();
  }
}

/** A provider that fails its passes would look cheap. */
export async function expectHealthy(provider: Running, objects: number) {
  for (const state of ["ready", "synced"]) {
    const count = await provider.metric(`crossplane_managed_resource_${state}`);
    if (count !== objects) throw new Error(`${count} of ${objects} objects are ${state}.`);
  }
}

/** Resolves to the metric's sum once that is `least` or more. Gives up only when it has ceased to grow. */
export const untilCounted = (provider: Running, metric: string, least: number, everyMs = 5000) =>
  untilAtLeast(least, { what: metric, read: () => provider.metric(metric), everyMs });
