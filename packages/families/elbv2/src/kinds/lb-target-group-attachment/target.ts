/** A target has no id of its own. It is an address and a port in a group. */
import { isIPv6, SocketAddress } from "node:net";
import type { TargetDescription, TargetHealthDescription } from "@aws-sdk/client-elastic-load-balancing-v2";
import { undefinedOn } from "@hawser/aws";
import { type Context, templatedIdentifier } from "@hawser/binding";
import { pickBy, type Place } from "@hawser/runtime";
import type { LBTargetGroupAttachmentTypes } from "../../../generated/lb-target-group-attachment.types.ts";

const GROUP_NOT_FOUND = "TargetGroupNotFoundException";

/**
 * `<group ARN>,<target>[,<port>[,<zone>]]`. Older releases of provider-upjet-aws wrote `<group ARN>-<timestamp>`, which
 * does not tell the target, so with any other external name the spec says which is meant.
 */
export const targetName = templatedIdentifier({
  within: ["targetGroupArn", "targetId", "port", "availabilityZone"],
  render: ({ targetGroupArn, targetId, port, availabilityZone }) =>
    [targetGroupArn, targetId, port, availabilityZone].join(",").replace(/,+$/, ""),
  parse(externalName) {
    const [, targetGroupArn, targetId, port, availabilityZone] =
      /^(arn:[^,]+),([^,]+)(?:,(\d*)(?:,([^,]*))?)?$/.exec(externalName) ?? [];
    if (targetId === undefined) return undefined;
    return pickBy({ targetGroupArn, targetId, port, availabilityZone }, Boolean) as Place;
  },
});

/** An IPv6 address has many spellings. */
export const canonicalId = (id: unknown): unknown =>
  typeof id === "string" && isIPv6(id) ? new SocketAddress({ address: id, family: "ipv6" }).address : id;

export const targetAt = ({ targetId, port, availabilityZone }: Place, quicServerId?: string): TargetDescription => ({
  Id: targetId,
  Port: port === undefined ? undefined : Number(port),
  AvailabilityZone: availabilityZone,
  QuicServerId: quicServerId,
});

/** One that has been deregistered stays listed while its connections drain. */
export const isRegistered = ({ TargetHealth: health }: TargetHealthDescription): boolean =>
  health?.Reason !== "Target.DeregistrationInProgress" && health?.Reason !== "Target.NotRegistered";

/** It asks for all the group's targets, so that the polls of a group can share one answer. */
export async function readTarget({
  call,
  place,
}: Context<LBTargetGroupAttachmentTypes>): Promise<TargetHealthDescription | undefined> {
  const { targetGroupArn: TargetGroupArn = "" } = place;
  const answer = await undefinedOn(GROUP_NOT_FOUND, call("DescribeTargetHealth", { TargetGroupArn }));
  const onAnyPort = (answer?.TargetHealthDescriptions ?? []).filter(
    (each) => isRegistered(each) && canonicalId(each.Target?.Id) === canonicalId(place.targetId),
  );
  const onPort = (port: number | undefined): TargetHealthDescription | undefined =>
    // A function has no port.
    onAnyPort.find(({ Target }) => Target?.Port === undefined || Target.Port === port);
  if (place.port !== undefined || onAnyPort.length === 0) return onPort(Number(place.port));
  const groups = await undefinedOn(
    GROUP_NOT_FOUND,
    call("DescribeTargetGroups", { TargetGroupArns: [TargetGroupArn] }),
  );
  return onPort(groups?.TargetGroups?.[0]?.Port);
}
