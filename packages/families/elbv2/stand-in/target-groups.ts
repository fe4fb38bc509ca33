import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError, Replay } from "@hawser/stand-in";
import { balancersUsing } from "./actions.ts";
import { targetGroupAttributes } from "./attributes.ts";
import { isIdOf } from "./network.ts";
import { checkName, checkOneFilter, checkRepeats, type ElbMends, invalid, newId, pageOf } from "./state.ts";
import type { State, TargetGroup } from "./state.ts";
import { tagged } from "./tags.ts";

const isHttp = (protocol = ""): boolean => protocol.startsWith("HTTP");

const described = (state: State, { shown }: TargetGroup): sdk.TargetGroup => ({
  ...shown,
  LoadBalancerArns: balancersUsing(state, shown.TargetGroupArn),
});

const named = (state: State, name: string | undefined): TargetGroup | undefined =>
  state.targetGroups.all.find(({ shown }) => shown.TargetGroupName === name);

function usualHealthCheck({ TargetType, Protocol }: sdk.TargetGroup): sdk.TargetGroup {
  const [isFunction, isGateway] = [TargetType === "lambda", Protocol === "GENEVE"];
  return {
    HealthCheckEnabled: !isFunction,
    HealthCheckIntervalSeconds: isFunction ? 35 : isGateway ? 10 : 30,
    HealthCheckTimeoutSeconds: isFunction ? 30 : isGateway || isHttp(Protocol) ? 5 : 10,
    HealthyThresholdCount: 5,
    UnhealthyThresholdCount: 2,
    ...(!isFunction && {
      HealthCheckPort: isGateway ? "80" : "traffic-port",
      HealthCheckProtocol: isHttp(Protocol) || TargetType === "alb" ? "HTTP" : "TCP",
    }),
  };
}

function withHealthCheck(group: sdk.TargetGroup, given: sdk.TargetGroup): sdk.TargetGroup {
  const { HealthCheckPath, Matcher, ...next } = { ...group, ...given };
  const [isFunction, isGrpc] = [next.TargetType === "lambda", next.ProtocolVersion === "GRPC"];
  if (isFunction && (next.HealthCheckPort ?? next.HealthCheckProtocol))
    throw invalid("The health check of a function has no port or protocol.");
  if (!isFunction && !next.HealthCheckEnabled) throw invalid("Only a function's health check can be off.");
  if ((next.HealthCheckTimeoutSeconds ?? 0) > (next.HealthCheckIntervalSeconds ?? 0))
    throw invalid("The timeout of a health check cannot exceed its interval.");
  if (next.HealthCheckProtocol === "TCP") {
    if (isHttp(next.Protocol)) throw invalid("An HTTP target group cannot be checked over TCP.");
    if (given.HealthCheckPath ?? given.Matcher) throw invalid("A TCP health check has no path or matcher.");
    return next;
  }
  if (!isFunction && !isHttp(next.HealthCheckProtocol)) throw invalid("That protocol is not for health checks.");
  if (HealthCheckPath?.startsWith("/") === false) throw invalid("The path must begin with '/'.");
  if (Matcher && isGrpc !== (Matcher.GrpcCode !== undefined)) throw invalid("The matcher is of another protocol.");
  return {
    ...next,
    HealthCheckPath: HealthCheckPath ?? (isGrpc ? "/AWS.ALB/healthcheck" : "/"),
    Matcher:
      Matcher ?? (isGrpc ? { GrpcCode: "12" } : { HttpCode: isFunction || isHttp(next.Protocol) ? "200" : "200-399" }),
  };
}

function checkTraffic({ TargetType, Port, Protocol, ProtocolVersion, VpcId }: sdk.TargetGroup): void {
  if (ProtocolVersion && !isHttp(Protocol)) throw invalid("Only HTTP and HTTPS have a protocol version.");
  if (ProtocolVersion && !/^(GRPC|HTTP[12])$/.test(ProtocolVersion)) throw invalid("That is no protocol version.");
  if (TargetType === "lambda") {
    if (Port ?? Protocol ?? VpcId) throw invalid("A function's target group has no port, protocol or VPC.");
  } else if (!Port || !Protocol || !isIdOf("vpc", VpcId)) throw invalid("It needs a port, a protocol and a VPC.");
  if (Protocol === "GENEVE" && Port !== 6081) throw invalid("GENEVE needs the port 6081.");
}

export const targetGroupMends: ElbMends = {
  CreateTargetGroup({ Tags, ...settings }, { state, arn }) {
    const { Name = "", TargetType = "instance", ProtocolVersion, ...rest } = settings;
    checkName(Name);
    const existing = named(state, Name);
    if (existing) {
      checkRepeats(existing, settings, "DuplicateTargetGroupNameException");
      return new Replay({ TargetGroups: [existing.shown] });
    }
    checkTraffic(settings);
    const TargetGroupArn = arn(`targetgroup/${Name}/${newId()}`);
    const group: sdk.TargetGroup = {
      TargetGroupArn,
      TargetGroupName: Name,
      TargetType,
      IpAddressType: "ipv4",
      // Terraform sends an empty one.
      ...(isHttp(rest.Protocol) && { ProtocolVersion: ProtocolVersion?.length ? ProtocolVersion : "HTTP1" }),
      ...usualHealthCheck(settings),
    };
    const shown = withHealthCheck(group, rest);
    const attributes = targetGroupAttributes(shown);
    state.targetGroups.set(TargetGroupArn, { shown, settings, attributes, tags: tagged(Tags), targets: [] });
    return { TargetGroups: [shown] };
  },
  DescribeTargetGroups({ TargetGroupArns, Names, LoadBalancerArn, ...paging }, { state }) {
    checkOneFilter(TargetGroupArns, Names, LoadBalancerArn);
    if (LoadBalancerArn) state.loadBalancers.need(LoadBalancerArn);
    const chosen =
      TargetGroupArns?.map((arn) => state.targetGroups.need(arn)) ??
      Names?.map((name) => named(state, name) ?? state.targetGroups.missing(name)) ??
      state.targetGroups.all;
    const groups = chosen
      .map((group) => described(state, group))
      .filter(({ LoadBalancerArns }) => !LoadBalancerArn || LoadBalancerArns?.includes(LoadBalancerArn));
    const { items, next } = pageOf(groups, (each) => each.TargetGroupArn, paging);
    return { TargetGroups: items, NextMarker: next };
  },
  ModifyTargetGroup(input, { state }) {
    const group = state.targetGroups.need(input.TargetGroupArn);
    group.shown = withHealthCheck(group.shown, input);
    return { TargetGroups: [described(state, group)] };
  },
  DeleteTargetGroup({ TargetGroupArn = "" }, { state }) {
    if (balancersUsing(state, TargetGroupArn).length > 0)
      throw new AwsError("ResourceInUseException", `'${TargetGroupArn}' is currently in use by a listener or a rule`);
    return state.targetGroups.delete(TargetGroupArn) ? {} : new Replay({});
  },
};
