/** Objects that want a resource that another holds. */
import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { expect } from "vitest";
import { lookAgain } from "../support/observe.ts";
import { Tenant } from "../support/tenant.ts";
import { type Guard, guarded, noWrites, refusal } from "./harm.ts";

/** Another team in the same AWS account. */
export const neighbourOf = ({ world, account }: Tenant, namespaced = true) =>
  Tenant.open(world, { account, namespaced });

export const nameOf = ({ kind, metadata: { name, namespace } }) =>
  `${kind} "${namespace ? `${namespace}/` : ""}${name}"`;

export const heldBy = (holder) => `is held by ${nameOf(holder)}`;

export const importing = (name: string) => ({ [ANNOTATIONS.externalName]: name });

export async function expectHeld(tenant: Tenant, rival, holder, guard: Guard) {
  await refusal(tenant, rival, heldBy(holder), guard);
  const stopped = await guarded(guard, lookAgain(tenant, rival));
  expect(conditionOf(stopped, "Synced")?.message).toContain(heldBy(holder));
  expect(conditionOf(stopped, "Ready")?.status).toBe("False");
}

/** The manifest stops at the holder, writes and publishes nothing, and is deleted without a trace. */
export async function expectTurnedAway(tenant: Tenant, manifest, holder) {
  const [guard, before] = [noWrites(tenant), tenant.inventory()];
  const writeConnectionSecretToRef = { name: "rival-connection" };
  const rival = await tenant.create(
    tenant.own({ ...manifest, spec: { ...manifest.spec, writeConnectionSecretToRef } }),
  );
  await expectHeld(tenant, rival, holder, guard);
  expect(await tenant.secret(writeConnectionSecretToRef.name)).toBeUndefined();
  await guarded(guard, tenant.remove(rival));
  expect(tenant.inventory()).toEqual(before);
}
