import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError, Replay } from "@hawser/stand-in";
import { loadBalancerAttributes } from "./attributes.ts";
import { checkGroups, DEFAULT_GROUP, VPC_ID, zonesOf } from "./network.ts";
import { checkName, checkOneFilter, checkRepeats, type ElbMends, invalid, type LoadBalancer } from "./state.ts";
import { misconfigured, newId, pageOf, type State } from "./state.ts";
import { tagged } from "./tags.ts";

const IN_ARN = { application: "app", network: "net", gateway: "gwy" };

const described = ({ shown, provisioned }: LoadBalancer): sdk.LoadBalancer => ({
  ...shown,
  State: { Code: provisioned.isOver() ? "active" : "provisioning" },
});

const named = (state: State, name: string | undefined): LoadBalancer | undefined =>
  state.loadBalancers.all.find(({ shown }) => shown.LoadBalancerName === name);

function checkPrefix({ EnablePrefixForIpv6SourceNat, Type, IpAddressType }: sdk.LoadBalancer): void {
  if (EnablePrefixForIpv6SourceNat === "on" && (Type !== "network" || IpAddressType !== "dualstack"))
    throw misconfigured("A prefix for source NAT needs a dual-stack network load balancer.");
}

function reservationOf({ shown, capacity = 0 }: LoadBalancer): sdk.DescribeCapacityReservationOutput {
  if (shown.Type === "gateway") throw invalid("A gateway load balancer reserves no capacity.");
  if (capacity === 0) return { CapacityReservationState: [] };
  return {
    MinimumLoadBalancerCapacity: { CapacityUnits: capacity },
    CapacityReservationState: shown.AvailabilityZones?.map(({ ZoneName }) => ({
      AvailabilityZone: ZoneName,
      State: { Code: "provisioned" },
    })),
  };
}

export const loadBalancerMends: ElbMends = {
  CreateLoadBalancer({ Tags, ...settings }, { state, arn, region, wait }) {
    const { Name = "", Type = "application", SecurityGroups } = settings;
    checkName(Name);
    if (Name.startsWith("internal-")) throw invalid("The name cannot begin with 'internal-'.");
    const existing = named(state, Name);
    if (existing) {
      checkRepeats(existing, settings, "DuplicateLoadBalancerNameException");
      return new Replay({ LoadBalancers: [described(existing)] });
    }
    if (SecurityGroups) checkGroups(SecurityGroups, Type);
    const id = newId();
    const LoadBalancerArn = arn(`loadbalancer/${IN_ARN[Type]}/${Name}/${id}`);
    const shown: sdk.LoadBalancer = {
      LoadBalancerArn,
      LoadBalancerName: Name,
      Type,
      VpcId: VPC_ID,
      CreatedTime: new Date(),
      AvailabilityZones: zonesOf(settings, Type, region),
      SecurityGroups: SecurityGroups ?? (Type === "application" ? [DEFAULT_GROUP] : undefined),
      IpAddressType: settings.IpAddressType ?? "ipv4",
      CustomerOwnedIpv4Pool: settings.CustomerOwnedIpv4Pool,
      IpamPools: settings.IpamPools,
      EnablePrefixForIpv6SourceNat: settings.EnablePrefixForIpv6SourceNat ?? "off",
      ...(Type !== "gateway" && {
        Scheme: settings.Scheme ?? "internet-facing",
        DNSName: `${settings.Scheme === "internal" ? "internal-" : ""}${Name}-${id}.${region}.elb.amazonaws.com`,
        CanonicalHostedZoneId: "Z35SXDOTRQ7X7K",
      }),
    };
    checkPrefix(shown);
    const [tags, attributes] = [tagged(Tags), loadBalancerAttributes(Type)];
    const created = { shown, settings, tags, attributes, provisioned: wait("loadBalancerProvisioning") };
    state.loadBalancers.set(LoadBalancerArn, created);
    return { LoadBalancers: [described(created)] };
  },
  DescribeLoadBalancers({ LoadBalancerArns, Names, ...paging }, { state }) {
    checkOneFilter(LoadBalancerArns, Names);
    const chosen =
      LoadBalancerArns?.map((arn) => state.loadBalancers.need(arn)) ??
      Names?.map((name) => named(state, name) ?? state.loadBalancers.missing(name)) ??
      state.loadBalancers.all;
    const { items, next } = pageOf(chosen.map(described), (each) => each.LoadBalancerArn, paging);
    return { LoadBalancers: items, NextMarker: next };
  },
  DeleteLoadBalancer({ LoadBalancerArn = "" }, { state }) {
    const balancer = state.loadBalancers.get(LoadBalancerArn);
    if (!balancer) return new Replay({});
    if (balancer.attributes["deletion_protection.enabled"] === "true")
      throw new AwsError("OperationNotPermittedException", "The load balancer has deletion protection.");
    for (const { shown } of state.listenersOf(LoadBalancerArn)) state.deleteListener(shown.ListenerArn);
    state.loadBalancers.delete(LoadBalancerArn);
    return {};
  },
  SetSubnets(input, { state, region }) {
    const balancer = state.loadBalancers.need(input.LoadBalancerArn);
    const { shown } = balancer;
    const changes = {
      AvailabilityZones: zonesOf(input, shown.Type, region),
      IpAddressType: input.IpAddressType ?? shown.IpAddressType,
      EnablePrefixForIpv6SourceNat: input.EnablePrefixForIpv6SourceNat ?? "off",
    };
    checkPrefix({ ...shown, ...changes });
    Object.assign(shown, changes);
    return changes;
  },
  SetSecurityGroups({ LoadBalancerArn, SecurityGroups = [], ...enforcement }, { state }) {
    const { shown } = state.loadBalancers.need(LoadBalancerArn);
    checkGroups(SecurityGroups, shown.Type);
    if (!shown.SecurityGroups) throw misconfigured("The load balancer was created without security groups.");
    if (enforcement.EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic && shown.Type !== "network")
      throw misconfigured("Only a network load balancer has PrivateLink traffic.");
    Object.assign(shown, { SecurityGroups }, enforcement);
    return { SecurityGroupIds: SecurityGroups, ...enforcement };
  },
  SetIpAddressType({ LoadBalancerArn, IpAddressType }, { state }) {
    const { shown } = state.loadBalancers.need(LoadBalancerArn);
    checkPrefix({ ...shown, IpAddressType });
    shown.IpAddressType = IpAddressType;
    return { IpAddressType };
  },
  ModifyIpPools({ LoadBalancerArn, IpamPools, RemoveIpamPools }, { state }) {
    const { shown } = state.loadBalancers.need(LoadBalancerArn);
    if (Boolean(IpamPools) === Boolean(RemoveIpamPools)) throw invalid("Give pools to use or pools to remove.");
    shown.IpamPools = IpamPools;
    return { IpamPools };
  },
  DescribeCapacityReservation: ({ LoadBalancerArn }, { state }) =>
    reservationOf(state.loadBalancers.need(LoadBalancerArn)),
  ModifyCapacityReservation({ LoadBalancerArn, MinimumLoadBalancerCapacity, ResetCapacityReservation }, { state }) {
    const balancer = state.loadBalancers.need(LoadBalancerArn);
    if (Boolean(MinimumLoadBalancerCapacity) === Boolean(ResetCapacityReservation))
      throw invalid("Give a capacity, or reset it.");
    const capacity = MinimumLoadBalancerCapacity?.CapacityUnits;
    const answer = reservationOf({ ...balancer, capacity });
    balancer.capacity = capacity;
    return answer;
  },
};
