/** Nothing is checked for health, so a registered target is unused or healthy. */
import { isIP } from "node:net";
import type { TargetDescription, TargetHealth } from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError } from "@hawser/stand-in";
import { balancersUsing } from "./actions.ts";
import { isIdOf } from "./network.ts";
import { type ElbMends, invalid, type Target, type TargetGroup } from "./state.ts";

const HAS_FORM = {
  instance: (id: string): boolean => isIdOf("i", id),
  ip: (id: string): boolean => isIP(id) !== 0,
  lambda: (id: string): boolean => id.includes(":function:"),
  alb: (id: string): boolean => id.includes(":loadbalancer/app/"),
};

function completed({ shown: group }: TargetGroup, target: TargetDescription): TargetDescription {
  const { TargetType = "instance", Protocol = "" } = group;
  if (!HAS_FORM[TargetType](target.Id ?? ""))
    throw new AwsError("InvalidTargetException", `'${target.Id ?? ""}' is no target of type ${TargetType}.`);
  if (target.AvailabilityZone && ["instance", "alb"].includes(TargetType)) throw invalid("It takes no zone.");
  if (target.QuicServerId && !Protocol.includes("QUIC")) throw invalid("Only QUIC has server ids.");
  if (TargetType === "lambda" && target.Port) throw invalid("A function has no port.");
  return { ...target, Port: target.Port ?? group.Port };
}

const listedIn = ({ targets }: TargetGroup): Target[] => targets.filter(({ drained }) => !drained?.isOver());

const find = (group: TargetGroup, { Id, Port }: TargetDescription): Target | undefined =>
  listedIn(group).find(({ shown }) => shown.Id === Id && shown.Port === Port);

function healthOf(target: Target | undefined, isUsed: boolean): TargetHealth {
  if (!target) return { State: "unused", Reason: "Target.NotRegistered" };
  if (target.drained) return { State: "draining", Reason: "Target.DeregistrationInProgress" };
  return isUsed ? { State: "healthy" } : { State: "unused", Reason: "Target.NotInUse" };
}

export const targetMends: ElbMends = {
  RegisterTargets({ TargetGroupArn, Targets = [] }, { state }) {
    const group = state.targetGroups.need(TargetGroupArn);
    for (const given of Targets) {
      const shown = completed(group, given);
      if (group.shown.Protocol?.includes("QUIC") && !shown.QuicServerId) throw invalid("QUIC needs a server id.");
      const old = find(group, shown);
      if (old && !old.drained) continue;
      const externalName = [TargetGroupArn, given.Id, given.Port, given.AvailabilityZone].join().replace(/,+$/, "");
      group.targets = [...listedIn(group).filter((each) => each !== old), { shown, externalName }];
    }
    return {};
  },
  DeregisterTargets({ TargetGroupArn, Targets = [] }, { state, wait }) {
    const group = state.targetGroups.need(TargetGroupArn);
    for (const target of Targets.map((each) => find(group, completed(group, each)))) {
      if (target) target.drained ??= wait("targetDraining");
    }
    return {};
  },
  DescribeTargetHealth({ TargetGroupArn, Targets }, { state }) {
    const group = state.targetGroups.need(TargetGroupArn);
    const isUsed = balancersUsing(state, TargetGroupArn).length > 0;
    const asked = Targets?.map((each) => completed(group, each)) ?? listedIn(group).map(({ shown }) => shown);
    return {
      TargetHealthDescriptions: asked.map((each) => {
        const target = find(group, each);
        return { Target: target?.shown ?? each, TargetHealth: healthOf(target, isUsed) };
      }),
    };
  },
};
