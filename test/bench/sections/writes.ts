/** Kubernetes writes from apply to Ready, against the stand-in. */
import { writesOnceQuiet, writesPerApplied } from "../api-server.ts";
import { range, total } from "../arithmetic.ts";
import type { KindName } from "../options.ts";
import type { Rig } from "../rig.ts";
import { manifestOf } from "../subjects.ts";

/** Needs the kind's provider running, and what the example refers to Ready. Resolves to writes per object. */
export async function measureWrites(rig: Rig, kind: KindName) {
  const { creates, secrets } = rig.options;
  const before = await writesOnceQuiet(rig.sandbox);
  await rig.applyUntilReady(range(0, creates).map((index) => manifestOf(kind, `created-${index}`, secrets)));
  const breakdown = await writesPerApplied(rig.sandbox, before, creates);
  return { perObject: total(breakdown), breakdown };
}
