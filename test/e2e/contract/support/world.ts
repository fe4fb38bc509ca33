import { instantTiming, type SandboxOptions } from "@hawser/sandbox";
import { BRISK, Tenant, World } from "@hawser/testkit";
import { afterAll, beforeAll } from "vitest";

/** The world of the test file that is running, for the suites that it imports. */
export let world: World;

/** No poll comes during a test, so whatever happens was woken by a change. The debug log counts the passes. */
const ARGS = ["--poll", "1h", ...BRISK, "--poll-state-metric", "100ms", "--debug"];

export function useWorld(options: SandboxOptions, prepare?: () => Promise<unknown>) {
  beforeAll(async () => {
    world = await World.start({ providerArgs: ARGS, aws: { timing: instantTiming }, ...options });
    await prepare?.();
  });
  afterAll(() => world.stop());
}

export const namespacedTenant = (config?: (account: string) => object) =>
  Tenant.open(world, { namespaced: true, config });

export const clusterTenant = (config?: (account: string) => object) => Tenant.open(world, { config });

export const SCOPES = [
  { scope: "cluster-scoped", open: clusterTenant },
  { scope: "namespaced", open: namespacedTenant },
];
