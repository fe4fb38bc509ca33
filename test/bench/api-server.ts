/** What the API server says of itself. */
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { mapValues } from "@hawser/runtime";
import type { Sandbox } from "@hawser/sandbox";
import { gains, total } from "./arithmetic.ts";

export async function getRaw({ servers, controlPlane }: Sandbox, path: string) {
  const args = ["--kubeconfig", controlPlane.kubeconfigPath, "get", "--raw", path];
  return (await promisify(execFile)(servers.kubectl, args, { env: {}, maxBuffer: 2 ** 28 })).stdout;
}

/** The series of one metric in Prometheus's text format. */
export function seriesOf(metrics: string, name: string) {
  return [...metrics.matchAll(new RegExp(`^${name}\\{(.*)\\} (\\S+)$`, "gm"))].map(([, labels, value]) => ({
    labels: Object.fromEntries([...labels!.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, text]) => [key, text])),
    value: Number(value),
  }));
}

const WRITE_VERBS = new Set(["POST", "PUT", "PATCH", "APPLY", "DELETE", "DELETECOLLECTION"]);
const MANAGED_GROUP = /(upbound\.io|services\.k8s\.aws)$/;
const TARGETS = { secrets: "secret", events: "event", providerconfigusages: "usage" };

/** Write requests so far, refused ones included, by what they were for. */
export function writesIn(metrics: string) {
  const writes: Record<string, number> = {};
  for (const { labels, value } of seriesOf(metrics, "apiserver_request_total")) {
    const { verb, group, resource, subresource } = labels;
    const target = TARGETS[resource] ?? (MANAGED_GROUP.test(group) ? subresource || "object" : undefined);
    if (target && WRITE_VERBS.has(verb)) writes[target] = (writes[target] ?? 0) + value;
  }
  return writes;
}

export const writesSoFar = async (sandbox: Sandbox) => writesIn(await getRaw(sandbox, "/metrics"));

const QUIET_MS = 2000;

/** Events and late writes trail Ready, and belong to the count. */
export async function writesOnceQuiet(sandbox: Sandbox) {
  let writes = await writesSoFar(sandbox);
  for (let tries = 0; tries < 30; tries++) {
    const before = writes;
    await sleep(QUIET_MS);
    writes = await writesSoFar(sandbox);
    if (total(writes) === total(before)) return writes;
  }
  throw new Error("The controller never stops writing.");
}

/** What the controller has written since `before`, for each of the `objects` that were applied meanwhile. */
export async function writesPerApplied(sandbox: Sandbox, before: Record<string, number>, objects: number) {
  const writes = gains(before, await writesOnceQuiet(sandbox));
  // The applies are ours.
  writes.object! -= objects;
  return mapValues(writes, (count) => count / objects);
}
