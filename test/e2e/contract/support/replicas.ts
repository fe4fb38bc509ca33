import type { Family } from "@hawser/catalog";
import type { ProviderStartOptions } from "@hawser/sandbox";
import type { TestContext } from "vitest";
import { world } from "./world.ts";

/** Suites run side by side, but the tests of one share a family and must take turns. */
export const IN_TURN = { concurrent: false };

/** A replica that lives as long as the test. */
export async function startReplica({ onTestFinished }: TestContext, family: Family, options?: ProviderStartOptions) {
  const replica = world.sandbox.addReplica(family);
  onTestFinished(() => replica.kill());
  await replica.start(options);
  return replica;
}

export const installNamespacedCrds = (family: Family) =>
  world.sandbox.installCrds(family, ({ spec }) => spec.scope === "Namespaced");
