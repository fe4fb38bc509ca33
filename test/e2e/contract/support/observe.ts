import { ANNOTATIONS } from "@hawser/runtime";
import { type Tenant, until } from "@hawser/testkit";
import { expect } from "vitest";
import { api } from "./manifests.ts";
import { namespacedTenant, world } from "./world.ts";

export { logged, lookAgain } from "@hawser/testkit";

export function eventOf(tenant: Tenant, object, reason: string) {
  return until(`the event ${reason}`, async () => (await tenant.events(object)).find((one) => one.reason === reason));
}

export const callsOf = (tenant: Tenant, operation: string) =>
  tenant.calls.filter((call) => call.operation === operation);

export const passesOver = (object) => world.passes.over(object);

let metronome: Promise<Tenant> | undefined;

/** Resolves to the number of one-second polls that a healthy object has had, once it is `atLeast` or more. */
export async function polls(atLeast: number) {
  const tenant = await (metronome ??= namespacedTenant().then(async (opened) => {
    await opened.launch(api({ annotations: { [ANNOTATIONS.pollInterval]: "1s" } }));
    return opened;
  }));
  const count = () => callsOf(tenant, "GetApi").length;
  const start = count();
  await until(`${atLeast} polls`, () => count() >= start + atLeast);
  return count() - start;
}

/** Passes that were already due when the count began. */
const PASSES_IN_FLIGHT = 3;

/** The object is looked at no more often than a healthy one polled each second, and nothing is written for it. */
export async function expectCalm(tenant: Tenant, object) {
  await polls(0);
  await until("the log to show a pass", () => passesOver(object));
  const state = async () => ({
    version: (await tenant.get(object)).metadata.resourceVersion,
    writes: tenant.writes.length,
  });
  const [before, passes, calls] = [await state(), passesOver(object), tenant.calls.length];

  const allowed = (await polls(2)) + PASSES_IN_FLIGHT;
  expect(passesOver(object) - passes).toBeLessThanOrEqual(allowed);
  // A call that is safe to repeat has three tries.
  expect(tenant.calls.length - calls).toBeLessThanOrEqual(3 * allowed);
  expect(await state()).toEqual(before);
  const warnings = (await tenant.events(object)).filter(({ type }) => type === "Warning").map(({ message }) => message);
  expect(warnings, "no warning is repeated").toEqual([...new Set(warnings)]);
}
