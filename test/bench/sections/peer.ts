/** Takes each controller of RDS instances through the same creates and polls, on servers of its own. */
import { ack } from "../peer/ack.ts";
import type { Contestant } from "../peer/contestant.ts";
import { measureCreates } from "../peer/creates.ts";
import { hawser } from "../peer/hawser.ts";
import { withProvider } from "../provider.ts";
import { type Bench, Rig } from "../rig.ts";

/** Each of ACK's polls writes a status, so one round of them takes over a minute at the large size. */
const ACK_ROUNDS = { small: 3, large: 1 };
const LARGE_ROUNDS = 3;

export type Race = Awaited<ReturnType<typeof race>>;

/** ACK is left out unless the user has brought it. */
export async function measurePeers(bench: Bench) {
  const { ack: brought, polls } = bench.options;
  return {
    hawser: await onReplay(bench, (rig) => race(rig, hawser(rig), { small: polls, large: LARGE_ROUNDS })),
    namespaced: await onReplay(bench, (rig) => measureCreates(rig, hawser(rig, "default"))),
    ack: brought && (await onReplay(bench, async (rig) => race(rig, await ack(rig, brought), ACK_ROUNDS))),
  };
}

function onReplay<T>(bench: Bench, use: (rig: Rig) => Promise<T>) {
  // ACK neither generates a password nor publishes a connection Secret.
  const options = { ...bench.options, secrets: false };
  return Rig.with({ ...bench, options }, ["rds"], async (rig) => {
    await withProvider(rig, "rds", [], () => rig.createModel("Instance"));
    await rig.leaveStandIn();
    return use(rig);
  });
}

/** `rounds` are the steady polls at each size. */
async function race(rig: Rig, contestant: Contestant, rounds: { small: number; large: number }) {
  const { options } = rig;
  const creates = await measureCreates(rig, contestant);
  const small = await contestant.polls(options.small, options.smallPollMs, rounds.small);
  await contestant.grow(options.small, options.large);
  return { creates, small, large: await contestant.polls(options.large, options.largePollMs, rounds.large) };
}
