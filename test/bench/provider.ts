/** Runs a built provider as its pod does: on the image's Node and flags, serving its webhook, and being scraped. */
import { setTimeout as sleep } from "node:timers/promises";
import { standInEnvironment } from "@hawser/sandbox";
import { answersOk } from "@hawser/toolchain";
import { seriesOf } from "./api-server.ts";
import { now, sum } from "./arithmetic.ts";
import type { KindName } from "./options.ts";
import type { Rig } from "./rig.ts";
import { SUBJECTS } from "./subjects.ts";

const SCRAPE_MS = 15_000;
const PROBE_MS = 10;
const READY_LIMIT_MS = 120_000;

export interface Running {
  pid: number;
  startedAt: number;
  /** From just before the process was spawned until /readyz first answered 200. */
  readyMs: number;
  /** The sum of a metric's series, scraped now. */
  metric(name: string): Promise<number>;
}

export async function withProvider<T>(
  rig: Rig,
  kind: KindName,
  args: string[],
  use: (provider: Running) => Promise<T>,
  nodeFlags: string[] = [],
) {
  const { sandbox, options } = rig;
  const provider = sandbox.provider(SUBJECTS[kind].family);
  const kubeconfig = await sandbox.controlPlane.kubeconfigFor(provider.user);
  const startedAt = now();
  await provider.start({
    node: { command: rig.node, flags: [...options.nodeFlags, ...nodeFlags] },
    args: [...args, ...options.providerArgs],
    env: { ...options.nodeEnvironment, ...standInEnvironment(rig.endpoint) },
    kubeconfig,
    waitForReady: false,
  });
  const scraper = setInterval(() => void answersOk(provider.metricsUrl), SCRAPE_MS);
  const metric = async (name: string) => {
    const series = seriesOf(await (await fetch(provider.metricsUrl)).text(), name);
    return sum(series.map(({ value }) => value));
  };
  try {
    while (!(await answersOk(`${provider.healthUrl}/readyz`))) {
      if (now() - startedAt > READY_LIMIT_MS) throw new Error(`provider-${provider.family} never became ready.`);
      await sleep(PROBE_MS);
    }
    return await use({ pid: provider.pid!, startedAt, readyMs: now() - startedAt, metric });
  } catch (error) {
    rig.log(`The last lines of provider-${provider.family}:\n${provider.logs().split("\n").slice(-10).join("\n")}`);
    throw error;
  } finally {
    clearInterval(scraper);
    await provider.stop();
  }
}
