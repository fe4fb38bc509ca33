/** How long an edit takes to reach AWS, during the first sweep and then at rest. */
import { setTimeout as sleep } from "node:timers/promises";
import { now } from "../arithmetic.ts";
import { type Running, withProvider } from "../provider.ts";
import type { Counts } from "../replay/account.ts";
import { countsWhen } from "../replay/watch.ts";
import type { Rig } from "../rig.ts";
import { identityAt, SUBJECTS } from "../subjects.ts";

/** An edit that has not arrived this long after the last one counts as taking the time so far. */
const PATIENCE_MS = 120_000;
/** A prime, which spreads the edits over the objects and comes to each only once. */
const STRIDE = 15_485_863;

const EDITS = {
  Instance: ({ backupRetentionPeriod }) => ({ backupRetentionPeriod: Number(backupRetentionPeriod) + 1 }),
  Route: () => ({ operationName: "edited" }),
};

export type Edits = Awaited<ReturnType<typeof measureEdits>>;

interface Plan {
  intervalMs: number;
  args?: string[];
  /** Runs before the provider is stopped. */
  afterwards?: (provider: Running) => Promise<unknown>;
}

export async function measureEdits(rig: Rig, kind: keyof typeof EDITS, { intervalMs, args = [], afterwards }: Plan) {
  const { replay, sandbox, options } = rig;
  const objects = rig.sizeOf(kind);
  const edits = Math.min(options.edits, Math.floor((objects - 1) / 2));
  const { resource, objects: modelObjects } = rig.models.get(kind)!;
  const forProvider = EDITS[kind](modelObjects.at(-1).spec.forProvider);

  let made = 0;
  const edit = async () => {
    const { name } = identityAt(kind, (++made * STRIDE) % objects);
    await sandbox.client.mergePatch(resource, { name }, { spec: { forProvider } });
    return { name, answeredAt: now() };
  };

  /** At a steady rate, whether or not earlier edits have arrived. */
  const editWhile = async (goOn: (counts: Counts) => boolean) => {
    const before = await replay.counts();
    const started: ReturnType<typeof edit>[] = [];
    let counts: Counts;
    do {
      started.push(edit());
      await sleep(options.editGapMs);
      counts = await replay.counts();
    } while (started.length < edits && goOn(counts));
    return { ms: await latenciesOf(rig, await Promise.all(started)), pollsMeanwhile: counts.polls - before.polls };
  };

  rig.log(`Editing some of ${objects} ${kind}s, which are polled every ${intervalMs / 1000} s`);
  await replay.restartCounts(intervalMs);
  // Made while no provider runs, so that it waits from the very start.
  const { name: waiting } = await edit();
  return withProvider(rig, SUBJECTS[kind].family, ["--poll", `${intervalMs}ms`, ...args], async (provider) => {
    const [firstEditMs] = await latenciesOf(rig, [{ name: waiting, answeredAt: provider.startedAt }]);
    const afterRestart = await editWhile(({ reached }) => reached < objects);
    const swept = await countsWhen(replay, ({ reached }) => reached >= objects);
    await countsWhen(replay, ({ polls }) => polls > swept.polls);
    const atRest = await editWhile(() => true);
    await afterwards?.(provider);
    return { objects, intervalMs, firstEditMs: firstEditMs!, afterRestart, atRest };
  });
}

async function latenciesOf({ replay }: Rig, edits: { name: string; answeredAt: number }[]) {
  const deadline = now() + PATIENCE_MS;
  let arrivals = await replay.modified();
  while (edits.some(({ name }) => !arrivals[name]) && now() < deadline) {
    await sleep(100);
    arrivals = await replay.modified();
  }
  // The watch can reach the provider before the answer reaches us.
  return edits.map(({ name, answeredAt }) => Math.max(0, (arrivals[name] ?? now()) - answeredAt));
}
