/** Kubernetes writes from apply to Ready, against the stand-in. */
import { setTimeout as sleep } from "node:timers/promises";
import { mapValues } from "@hawser/runtime";
import { writesSoFar } from "../api-server.ts";
import { gains, range, total } from "../arithmetic.ts";
import type { KindName } from "../options.ts";
import type { Rig } from "../rig.ts";
import { manifestOf } from "../subjects.ts";

const QUIET_MS = 2000;

/** Events and late writes trail Ready, and belong to the count. */
async function writesOnceQuiet({ sandbox }: Rig) {
  let writes = await writesSoFar(sandbox);
  for (let tries = 0; tries < 30; tries++) {
    const before = writes;
    await sleep(QUIET_MS);
    writes = await writesSoFar(sandbox);
    if (total(writes) === total(before)) return writes;
  }
  throw new Error("The provider never stops writing.");
}

/** Needs the kind's provider running, and what the example refers to Ready. Resolves to writes per object. */
export async function measureWrites(rig: Rig, kind: KindName) {
  const { creates, secrets } = rig.options;
  const before = await writesOnceQuiet(rig);
  await rig.applyUntilReady(range(0, creates).map((index) => manifestOf(kind, `created-${index}`, secrets)));
  const writes = gains(before, await writesOnceQuiet(rig));
  // The applies are ours.
  writes.object! -= creates;
  return { perObject: total(writes) / creates, breakdown: mapValues(writes, (count) => count / creates) };
}
