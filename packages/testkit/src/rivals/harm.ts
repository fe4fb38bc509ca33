/** Waits that end at the first sign of harm, and not when a message has failed to come. */
import { setTimeout as sleep } from "node:timers/promises";
import { conditionOf } from "@hawser/runtime";
import { expect } from "vitest";
import type { Tenant } from "../support/tenant.ts";

/** Throws once harm has been done. */
export type Guard = () => unknown;

export const CREATE_OR_DELETE = /^(Create|Restore|Register|Delete|Deregister)/;

/** Forbids writes to the tenant's account from now on, accepted or not. */
export function noWrites(tenant: Tenant, forbidden = /./): Guard {
  const from = tenant.writes.length;
  return () => {
    const operations = tenant.writes.slice(from).map(({ operation }) => operation);
    const sent = operations.filter((operation) => forbidden.test(operation));
    if (sent.length > 0) expect.fail(`AWS was sent ${sent.join(", ")}`);
  };
}

export async function guarded<T>(guard: Guard, progress: Promise<T>): Promise<T> {
  const over = progress.then(
    () => true,
    () => true,
  );
  do await guard();
  while (!(await Promise.race([over, sleep(25, false)])));
  await guard();
  return progress;
}

/** Resolves to the object once Synced is False and says `text`. The object must not be Ready and Synced first. */
export function refusal(tenant: Tenant, object, text: string, guard: Guard) {
  const refuses = (current) => {
    if (tenant.isReady(current)) expect.fail(`${object.kind} is Ready and Synced, and should say: ${text}`);
    const synced = conditionOf(current, "Synced");
    return synced?.status === "False" && synced.message?.includes(text);
  };
  return guarded(guard, tenant.when(object, `to say: ${text}`, refuses));
}
