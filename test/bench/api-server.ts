/** What the API server says of itself. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Sandbox } from "@hawser/sandbox";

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
const TARGETS = { secrets: "secret", events: "event", providerconfigusages: "usage" };

/** Write requests so far, refused ones included, by what they were for. */
export function writesIn(metrics: string) {
  const writes: Record<string, number> = {};
  for (const { labels, value } of seriesOf(metrics, "apiserver_request_total")) {
    const { verb, group, resource, subresource } = labels;
    const target = TARGETS[resource] ?? (group.endsWith("upbound.io") ? subresource || "object" : undefined);
    if (target && WRITE_VERBS.has(verb)) writes[target] = (writes[target] ?? 0) + value;
  }
  return writes;
}

export const writesSoFar = async (sandbox: Sandbox) => writesIn(await getRaw(sandbox, "/metrics"));
