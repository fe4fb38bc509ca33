import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal } from "../../../../test/simulation/mapper/scripted.ts";
import { LB } from "../generated/lb.ts";
import { adopting, attributesIn, scriptedElb, SUBNETS } from "./scripted-elb.ts";

const shop = { name: "shop", subnets: SUBNETS };
const mapped = (subnets: string[]) => subnets.map((subnetId) => ({ subnetId }));

test("an attribute of another type is not sent, and is a warning unless it has its default", async () => {
  const { s, sent } = scriptedElb(LB);
  const others = { idleTimeout: 300, enableHttp2: true, connectionLogs: { bucket: "", enabled: false } };
  await s.apply({ ...shop, loadBalancerType: "network", enableCrossZoneLoadBalancing: true, ...others });
  expect(sent("ModifyLoadBalancerAttributes").map(attributesIn)).toEqual([
    { "load_balancing.cross_zone.enabled": "true" },
  ]);
  expect(s.conditions).toMatchObject(READY);
  expect(s.conditions.Warning).toMatch(
    /^\w+: the change to idleTimeout was not applied: it is only for application load balancers$/,
  );
});

test("logs need enabled: true, and their bucket counts only then", async () => {
  const { s, sent } = scriptedElb(LB);
  await s.apply({ ...shop, accessLogs: { bucket: "logs" } }, {}, PAST_A_POLL);
  await s.edit({ accessLogs: { enabled: true, prefix: "shop" } });
  await s.edit({ accessLogs: { prefix: null } });
  await s.edit({ accessLogs: null }, PAST_A_POLL);
  const on = { "access_logs.s3.enabled": "true", "access_logs.s3.bucket": "logs" };
  expect(sent("ModifyLoadBalancerAttributes").map(attributesIn)).toEqual([
    { ...on, "access_logs.s3.prefix": "shop" },
    { ...on, "access_logs.s3.prefix": "" },
    { "access_logs.s3.enabled": "false" },
  ]);
});

test("a protected load balancer is deleted only once its spec says false", async () => {
  const { s, state } = scriptedElb(LB);
  await s.given({ ...shop, enableDeletionProtection: true });
  await s.remove();
  await s.edit({ enableDeletionProtection: null });
  expect([s.conditions.Synced, s.writes]).toEqual([
    expect.stringContaining("set enableDeletionProtection to false"),
    [],
  ]);
  await s.edit({ enableDeletionProtection: false });
  expect([s.peek(s.key), state.loadBalancers.size]).toEqual([undefined, 0]);
});

test("a spec with both forms of the subnets is quiet, and moves only when they agree", async () => {
  const { s, balancer, sent } = scriptedElb(LB);
  await s.apply({ ...shop, subnetMapping: mapped(SUBNETS) }, adopting(balancer()));
  const subnets = [...SUBNETS, "subnet-3"];
  await s.edit({ subnets }, PAST_A_POLL);
  expect([s.conditions.Warning, sent("SetSubnets")]).toEqual([expect.stringContaining("remove one of the two"), []]);
  await s.edit({ subnetMapping: mapped(subnets) }, PAST_A_POLL);
  expect([sent("SetSubnets").length, s.status.subnets]).toEqual([1, subnets]);
});

test("a change of the NAT prefix keeps the addresses, and a change of subnets keeps the prefix", async () => {
  const { s } = scriptedElb(LB);
  const subnetMapping = [{ subnetId: "subnet-1", allocationId: "eipalloc-1" }];
  await s.given({ name: "edge", loadBalancerType: "network", ipAddressType: "dualstack", subnetMapping });
  await s.edit({ enablePrefixForIpv6SourceNat: "on" });
  await s.edit({ subnetMapping: [...subnetMapping, { subnetId: "subnet-2" }] });
  expect(s.operations).toEqual(["SetSubnets", "SetSubnets"]);
  expect(s.status).toMatchObject({ enablePrefixForIpv6SourceNat: "on", subnetMapping: [subnetMapping[0], {}] });
});

test("a change of security groups says again whether PrivateLink traffic is held to them", async () => {
  const { s, sent } = scriptedElb(LB);
  const network = { ...shop, loadBalancerType: "network", securityGroups: ["sg-1"] };
  await s.given({ ...network, enforceSecurityGroupInboundRulesOnPrivateLinkTraffic: "off" });
  await s.edit({ securityGroups: ["sg-2"] });
  expect(sent("SetSecurityGroups")).toMatchObject([
    { SecurityGroups: ["sg-2"], EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic: "off" },
  ]);
});

test("a region without capacity reservations is no fault", async () => {
  const { s } = scriptedElb(LB);
  s.script.DescribeCapacityReservation = () => {
    throw refusal("InvalidAction");
  };
  await s.apply(shop);
  expect(s.conditions).toMatchObject(READY);
});
