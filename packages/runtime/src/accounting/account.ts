/** One pass over one config. Every write is conditional on the config being as it was read. */
import type { KubeObject, Resource } from "@hawser/kube";
import { recordEvent } from "../cluster/index.ts";
import type { Host } from "../host/index.ts";
import type { Usages } from "./usages.ts";

export interface Config extends KubeObject {
  status?: { users?: number; conditions?: { type: string; status: string }[] };
}

interface Accounting {
  host: Host;
  resource: Resource;
  usages: Usages;
  signal: AbortSignal;
}

const FINALIZER = "in-use.crossplane.io";
const TERMINATING = "Terminating";
const BLOCKED = "Deletion waits until no managed resource uses this config";

/** "recheck" when the cache of usages does not show every user, and so cannot be relied on to report the next change. */
export async function account(accounting: Accounting, config: Config): Promise<"settled" | "recheck"> {
  const { finalizers = [], deletionTimestamp } = config.metadata;
  const held = finalizers.includes(FINALIZER);
  const cached = accounting.usages.count(config.metadata);

  if (deletionTimestamp === undefined) {
    const current = held ? config : await setFinalizers(accounting, config, [...finalizers, FINALIZER]);
    if (cached !== usersOf(current)) await setStatus(accounting, current, { users: cached });
    return "settled";
  }
  if (!held) return "settled";

  // A usage made a moment ago may not have reached the cache, and releasing the config cannot be undone.
  const users = cached > 0 ? cached : await accounting.usages.countNow(config.metadata, accounting.signal);
  if (users > 0) await blockDeletion(accounting, config, users);
  else await setFinalizers(accounting, config, finalizers.toSpliced(finalizers.indexOf(FINALIZER), 1));
  return users === cached ? "settled" : "recheck";
}

/** provider-upjet-aws leaves out a count of zero. */
const usersOf = (config: Config): number => config.status?.users ?? 0;

async function blockDeletion(accounting: Accounting, config: Config, users: number): Promise<void> {
  const conditions = config.status?.conditions ?? [];
  if (conditions.some(({ type, status }) => type === TERMINATING && status === "True")) {
    if (users !== usersOf(config)) await setStatus(accounting, config, { users });
    return;
  }
  const terminating = {
    type: TERMINATING,
    status: "True",
    reason: "InUse",
    message: BLOCKED,
    lastTransitionTime: new Date().toISOString().replace(/\.\d+/, ""),
    observedGeneration: config.metadata.generation,
  };
  const others = conditions.filter(({ type }) => type !== TERMINATING);
  await setStatus(accounting, config, { users, conditions: [...others, terminating] });
  await recordEvent(accounting.host, config, { type: "Warning", reason: "UsageAccounting", message: BLOCKED });
}

function setFinalizers({ host, resource, signal }: Accounting, config: Config, finalizers: string[]): Promise<Config> {
  const metadata = { resourceVersion: config.metadata.resourceVersion, finalizers };
  return host.client.mergePatch<Config>(resource, config.metadata, { metadata }, { signal });
}

async function setStatus(
  { host, resource, signal }: Accounting,
  config: Config,
  status: Config["status"],
): Promise<void> {
  const metadata = { resourceVersion: config.metadata.resourceVersion };
  await host.client.mergePatch(resource, config.metadata, { metadata, status }, { subresource: "status", signal });
}
