import { randomUUID } from "node:crypto";
import { ANNOTATIONS } from "@hawser/runtime";
import type { Provider } from "@hawser/sandbox";
import type { Tenant } from "./tenant.ts";

/** Asks for a pass, and resolves to the object once the provider has reported on it. */
export async function lookAgain(tenant: Tenant, object) {
  const token = randomUUID();
  await tenant.annotate(object, { [ANNOTATIONS.reconcileRequestedAt]: token });
  return tenant.when(object, "to be looked at", (current) => current.status?.lastHandledReconcileAt === token);
}

/** How many log entries have this message and, straight after it, these fields. */
export function logged(provider: Provider, msg: string, fields: object = {}) {
  return provider.logs().split(JSON.stringify({ msg, ...fields }).slice(1, -1)).length - 1;
}
