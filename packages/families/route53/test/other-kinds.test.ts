import { AwsError } from "@hawser/aws";
import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { HostedZoneDNSSEC } from "../generated/hosted-zone-dnssec.ts";
import { ResolverConfig } from "../generated/resolver-config.ts";
import { TrafficPolicyInstance } from "../generated/traffic-policy-instance.ts";
import { TrafficPolicy } from "../generated/traffic-policy.ts";
import { ZoneAssociation } from "../generated/zone-association.ts";

const named = (name: string) => ({ annotations: { [ANNOTATIONS.externalName]: name } });

test("a traffic policy is its latest version, from any page, and its delete takes them all", async () => {
  let versions = [1, 2].map((Version) => ({ Id: "p1", Name: "web", Version, Document: `{"v": ${Version}}` }));
  const s = new Scripted(TrafficPolicy, {
    // AWS's model has the marker on the last page too.
    ListTrafficPolicyVersions: ({ TrafficPolicyVersionMarker: at = 0 }) => ({
      TrafficPolicies: versions.slice(Number(at), Number(at) + 1),
      IsTruncated: Number(at) + 1 < versions.length,
      TrafficPolicyVersionMarker: String(Number(at) + 1),
    }),
    DeleteTrafficPolicy: ({ Version }) => void (versions = versions.filter((each) => each.Version !== Version)),
  });
  await s.apply({ name: "web", document: '{"v":2}' }, named("p1/1"));
  expect([s.conditions, s.status, s.writes]).toMatchObject([READY, { id: "p1", version: 2 }, []]);
  await s.remove();
  expect([s.peek(s.key), versions]).toEqual([undefined, []]);
});

test.each([
  ["AAAA", ["CreateTrafficPolicyInstance"]],
  ["A", []],
])("beside a stranger's instance for A records of its name, one for %s sends %j", async (Type, sent) => {
  const theirs = { Id: "i0", Name: "www.example.com.", TrafficPolicyType: "A", State: "Applied" };
  const ours = {
    ...theirs,
    Id: "i1",
    TrafficPolicyType: Type,
    TrafficPolicyId: "p1",
    TrafficPolicyVersion: 1,
    TTL: 60,
  };
  const s = new Scripted(TrafficPolicyInstance, {
    ListTrafficPolicyInstancesByHostedZone: () => ({ TrafficPolicyInstances: [theirs] }),
    GetTrafficPolicy: () => ({ TrafficPolicy: { Type } }),
    GetTrafficPolicyInstance: ({ Id }) => ({ TrafficPolicyInstance: Id === "i0" ? theirs : ours }),
    CreateTrafficPolicyInstance: () => ({ TrafficPolicyInstance: ours }),
  });
  await s.apply({
    hostedZoneId: "Z1",
    name: "WWW.example.com",
    trafficPolicyId: "p1",
    trafficPolicyVersion: 1,
    ttl: 60,
  });
  expect(s.operations).toEqual(sent);
});

test("a misspelt signing status turns signing neither on nor off", async () => {
  const s = new Scripted(HostedZoneDNSSEC, { GetDNSSEC: () => ({ Status: { ServeSignature: "SIGNING" } }) });
  await s.given({ hostedZoneId: "Z1" });
  await s.edit({ signingStatus: "signing" });
  expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("must be SIGNING or NOT_SIGNING")]);
});

test.each([
  ["The VPC vpc-1 is not owned by you", true],
  ["not authorized to perform route53:ListHostedZonesByVPC", false],
])("an association that is denied with %j is let go: %s", async (detail, isLetGo) => {
  const s = new Scripted(ZoneAssociation, {
    ListHostedZonesByVPC: ({ VPCRegion }) => ({
      HostedZoneSummaries: VPCRegion === "eu-west-1" ? [{ HostedZoneId: "Z1" }] : [],
    }),
  });
  await s.apply({ zoneId: "/hostedzone/Z1", vpcId: "vpc-1" }, named("Z1:vpc-1:eu-west-1"));
  expect([s.conditions, s.writes]).toMatchObject([READY, []]);
  s.script.ListHostedZonesByVPC = () => {
    throw new AwsError({ code: "AccessDenied", detail, class: "denied", outcome: "none" });
  };
  await s.remove();
  expect(s.peek(s.key) === undefined).toBe(isLetGo);
});

test("a resolver config adopts by upstream's id, which stays its external name", async () => {
  const s = new Scripted(ResolverConfig, {
    GetResolverConfig: ({ ResourceId }) => ({
      ResolverConfig: ResourceId === "vpc-1" ? { Id: "rslvr-rc-1", AutodefinedReverse: "DISABLED" } : undefined,
    }),
  });
  await s.apply({ resourceId: "vpc-1", autodefinedReverseFlag: "DISABLE" }, named("rslvr-rc-1"), PAST_A_POLL);
  expect([s.conditions, s.writes, s.peek(s.key)!.metadata]).toMatchObject([READY, [], named("rslvr-rc-1")]);
});
