import { setTimeout as sleep } from "node:timers/promises";
import { keyOf, type KubeObject } from "@hawser/kube";
import type { Sandbox } from "@hawser/sandbox";
import type { Applied } from "./apply.ts";
import { rowOf, type ManagedResource, type Row } from "./status.ts";
import type { View } from "./view.ts";

const refreshMs = 500;

/** Shows the resources until all are Ready and Synced. After the timeout, throws with each that is not, and why. */
export async function waitUntilSettled(
  sandbox: Sandbox,
  resources: readonly Applied[],
  { view, timeoutMs, signal }: { view: View; timeoutMs: number; signal: AbortSignal },
): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const late = Date.now() >= deadline;
    // A list can fail for a moment, such as while a kind's cache fills. That is fatal only once time is up.
    const rows = await readRows(sandbox, resources, signal).catch((error: unknown) => {
      if (late) throw error;
    });
    signal.throwIfAborted();
    if (rows) {
      view.show(rows);
      if (rows.every(({ settled }) => settled)) return;
      if (late) throw new Error(timeoutReport(resources, rows, timeoutMs));
    }
    await sleep(Math.min(refreshMs, Math.max(deadline - Date.now(), 0)), undefined, { signal });
  }
}

/** One list for each type, however many objects it has. */
async function readRows(sandbox: Sandbox, resources: readonly Applied[], signal: AbortSignal): Promise<Row[]> {
  const typeOf = ({ apiVersion, kind }: KubeObject): string => `${apiVersion} ${kind}`;
  const identityOf = (object: KubeObject): string => `${typeOf(object)} ${keyOf(object.metadata)}`;
  const types = new Map(resources.map(({ object }) => [typeOf(object), object]));
  const lists = await Promise.all(
    [...types.values()].map(async (type) =>
      sandbox.client.list<ManagedResource>(await sandbox.resourceOf(type), { signal }),
    ),
  );
  const current = new Map(lists.flat().map((object) => [identityOf(object), object]));
  return resources.map(({ object }) => rowOf(object, current.get(identityOf(object))));
}

function timeoutReport(resources: readonly Applied[], rows: readonly Row[], timeoutMs: number): string {
  const lines = resources.flatMap(({ manifest }, index) => {
    const row = rows[index];
    if (!row || row.settled) return [];
    return `  ${row.kind} ${row.name} (${manifest.file}:${manifest.lineOf([])}) waits for: ${row.waitingFor}`;
  });
  return [`${lines.length} of ${rows.length} not ready after ${timeoutMs / 1000}s:`, ...lines].join("\n");
}
