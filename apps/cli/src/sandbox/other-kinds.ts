/** What a sandbox that stays serves besides the kinds of its input, for whatever the user applies later. */
import type { Family } from "@hawser/catalog";
import { installCrd, type Sandbox } from "@hawser/sandbox";
import { allStarted } from "@hawser/toolchain";
import { answerLaterStandIns, standInCrd, USUAL_VERSIONS } from "./stand-ins/kinds.ts";
import { TARGET_TYPES } from "./stand-ins/targets.ts";

export interface OtherKinds {
  families: readonly Family[];
  /** The names of the stand-ins' CRDs that are installed already, perhaps with more versions. */
  standIns: ReadonlySet<string>;
}

/** Starts one family at a time, so that the input's objects are not kept waiting. `signal` ends the stand-ins' watches. */
export async function serveOtherKinds(
  sandbox: Sandbox,
  { families, standIns }: OtherKinds,
  signal: AbortSignal,
): Promise<void> {
  for (const family of families) {
    await sandbox.installCrds(family);
    await sandbox.provider(family).start();
  }
  const crds = TARGET_TYPES.map((type) => standInCrd(type, USUAL_VERSIONS));
  const missing = crds.filter(({ metadata }) => !standIns.has(metadata.name));
  await allStarted(missing.map((crd) => installCrd(sandbox.client, crd)));
  await answerLaterStandIns(sandbox, signal);
  // It would otherwise take up to 30 s to learn of the new kinds.
  await sandbox.controlPlane.startGarbageCollection();
}
