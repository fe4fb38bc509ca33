import { Route53 } from "@aws-sdk/client-route-53";
import { Route53Resolver } from "@aws-sdk/client-route53resolver";
import type { ReadBack } from "@hawser/testkit";

/** Each provider makes up the end of a caller reference in its own way. */
const nameIn = (reference = "") => reference.replace(/(terraform|hw)-\w+$/, "");

const readBack: ReadBack = async ({ config, add }) => {
  const route53 = new Route53(config);
  const tagsOf = async (ResourceType: "hostedzone" | "healthcheck", id = "") =>
    (await route53.listTagsForResource({ ResourceType, ResourceId: id.split("/").at(-1) })).ResourceTagSet?.Tags;

  for (const { Id: HostedZoneId } of (await route53.listHostedZones()).HostedZones ?? []) {
    const { HostedZone, DelegationSet, VPCs } = await route53.getHostedZone({ Id: HostedZoneId });
    const { CallerReference, ...zone } = HostedZone!;
    const signing = VPCs ? undefined : (await route53.getDNSSEC({ HostedZoneId })).Status;
    const authorized = (await route53.listVPCAssociationAuthorizations({ HostedZoneId })).VPCs;
    const Tags = await tagsOf("hostedzone", HostedZoneId);
    add("Zone", { ...zone, DelegationSetId: DelegationSet?.Id, VPCs, signing, authorized, Tags });
    for (const set of (await route53.listResourceRecordSets({ HostedZoneId })).ResourceRecordSets ?? [])
      add("Record", set);
    const { TrafficPolicyInstances = [] } = await route53.listTrafficPolicyInstancesByHostedZone({ HostedZoneId });
    for (const instance of TrafficPolicyInstances) add("TrafficPolicyInstance", instance);
  }
  for (const { CallerReference, ...check } of (await route53.listHealthChecks()).HealthChecks ?? [])
    add("HealthCheck", { ...check, name: nameIn(CallerReference), Tags: await tagsOf("healthcheck", check.Id) });
  for (const { CallerReference, ...set } of (await route53.listReusableDelegationSets()).DelegationSets ?? [])
    add("DelegationSet", { ...set, name: nameIn(CallerReference) });
  for (const log of (await route53.listQueryLoggingConfigs()).QueryLoggingConfigs ?? []) add("QueryLog", log);
  for (const { Id } of (await route53.listTrafficPolicies()).TrafficPolicySummaries ?? [])
    add("TrafficPolicy", await route53.listTrafficPolicyVersions({ Id }));
  for (const each of (await new Route53Resolver(config).listResolverConfigs()).ResolverConfigs ?? [])
    add("ResolverConfig", each);
};

export default readBack;
