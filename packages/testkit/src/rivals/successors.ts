/** Resources that someone else makes under a name that was ours. */
import type { Call } from "@hawser/sandbox";
import type { Example } from "../support/examples.ts";
import type { Tenant } from "../support/tenant.ts";

/** Launches an example, and also gives the request that made its subject. */
export async function launchExample(tenant: Tenant, { needs, subject, bound }: Example) {
  await tenant.launch(...needs);
  const from = tenant.writes.length;
  const [object] = await tenant.launch(subject);
  const creates = Object.values(bound.table.create).map(({ name }) => name);
  const create = tenant.writes.slice(from).find(({ accepted, operation }) => accepted && creates.includes(operation))!;
  return { object, create };
}

function withoutToken(value) {
  if (typeof value === "string")
    return /^[0-9a-f]{32}$/.test(value) ? "f".repeat(32) : value.replace(/ ?\[hawser:\w+\]/, "");
  if (Array.isArray(value))
    return value.filter((item) => !JSON.stringify(item).includes("hawser.dev/")).map(withoutToken);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  const kept = Object.entries(value).filter(([key]) => !key.startsWith("hawser.dev/"));
  return Object.fromEntries(kept.map(([key, item]) => [key, withoutToken(item)]));
}

/** Sends the same create as a stranger would. */
export const createByHand = (tenant: Tenant, { service, operation, input, region }: Call) =>
  tenant.outside(service, operation, withoutToken(input), region);
