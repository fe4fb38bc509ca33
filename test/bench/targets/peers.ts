/** The figures of the `peer` section, against ACK's from the same run. */
import type { Figures } from "../run.ts";
import type { Race } from "../sections/peer.ts";
import { TARGETS } from "./limits.ts";
import { rounded, row } from "./row.ts";

/** Creating counts too, since a memory limit must allow for it. */
export const smallPeakOf = ({ creates, small }: Race) => Math.max(creates.peakMib, small.peakMib);

export function peerRows({ peers }: Figures) {
  if (!peers?.ack) return [];
  const { hawser, namespaced, ack } = peers;
  const against = (measure: string, ours: number, theirs: number, most: number, unit: string) =>
    row(measure, ours, theirs * most, unit, `${rounded(ours / theirs)} of ACK's ${rounded(theirs)} ${unit}`);
  const [few, many] = [hawser.small.objects, hawser.large.objects].map((count) => `${rounded(count)} databases`);
  const limits = TARGETS.ack;
  return [
    ...Object.entries({ "cluster-scoped": hawser.creates, namespaced }).flatMap(([scope, { cpuMs, ms }]) => [
      against(`CPU per object from apply to Ready, ${scope}`, cpuMs, ack.creates.cpuMs, limits.createCpu, "ms"),
      against(`Until ${few} are Ready, ${scope}`, ms / 1000, ack.creates.ms / 1000, limits.createTime, "s"),
    ]),
    against(`Peak RSS, ${few}`, smallPeakOf(hawser), smallPeakOf(ack), limits.smallPeak, "MiB"),
    against(`Peak RSS, ${many}`, hawser.large.peakMib, ack.large.peakMib, limits.largePeak, "MiB"),
    against(`CPU per poll, ${few}`, hawser.small.cpuMsPerPoll, ack.small.cpuMsPerPoll, limits.pollCpu, "ms"),
    against(`CPU per poll, ${many}`, hawser.large.cpuMsPerPoll, ack.large.cpuMsPerPoll, limits.pollCpu, "ms"),
  ];
}
