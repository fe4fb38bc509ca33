import type { HostedZone, ResourceRecordSet, VPC } from "@aws-sdk/client-route-53";
import type { ResolverConfig } from "@aws-sdk/client-route53resolver";
import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import { asList } from "@hawser/runtime";
import type * as Types from "../../generated/index.ts";
import { inItsZone, spellingsOf, type Types as RecordTypes } from "../kinds/record/identity.ts";
import { instancesIn } from "../kinds/traffic-policy-instance/listing.ts";
import { listPolicies } from "../kinds/traffic-policy/versions.ts";
import { readableName } from "../names.ts";
import { itemsOf } from "../pages.ts";
import { isZonesOwn, recordSetPages } from "../record-sets.ts";

const isPrivate = (zone: Partial<HostedZone>): boolean => zone.Config?.PrivateZone === true;

export const discovery: Discovery = {
  kinds: {
    Zone: rule<Types.ZoneTypes>({
      // Another service, such as Cloud Map, keeps its own zones.
      only: ({ LinkedService }) => LinkedService === undefined,
      label: ({ Name }) => readableName(Name),
    }),
    Record: rule<RecordTypes>({
      async find({ call, place: { zoneId = "" }, parent }) {
        const pages = recordSetPages(call as never, { HostedZoneId: zoneId });
        const isOfItsOwn = (set: ResourceRecordSet): boolean =>
          !isZonesOwn(set, parent.Name) && set.TrafficPolicyInstanceId === undefined;
        const sets = await itemsOf(pages, (page) => page.ResourceRecordSets?.filter(isOfItsOwn));
        return sets.map((set) => ({ id: inItsZone(set, { id: zoneId, name: String(parent.Name) }).RecordId }));
      },
      otherNames: spellingsOf,
      keepZero: ["ttl", "weightedRoutingPolicy", "weightedRoutingPolicy.weight", "alias.evaluateTargetHealth"],
    }),
    HealthCheck: rule<Types.HealthCheckTypes>({
      only: ({ LinkedService }) => LinkedService === undefined,
      label: ({ HealthCheckConfig: config }) => config?.FullyQualifiedDomainName ?? config?.IPAddress,
    }),
    ZoneAssociation: rule<Types.ZoneAssociationTypes>({
      find: ({ parent, place: { zoneId = "" } }) =>
        (asList(parent.VPCs) as VPC[]).map(({ VPCId = "", VPCRegion = "" }) => ({
          id: `${zoneId}:${VPCId}:${VPCRegion}`,
          place: { vpcId: VPCId },
        })),
      // An imported Zone lists its VPCs.
      onRequest: true,
    }),
    VPCAssociationAuthorization: {
      onlyUnder: isPrivate,
      find: async ({ items, place }) =>
        (await items<VPC>("ListVPCAssociationAuthorizations", "VPCs", { HostedZoneId: place.zoneId })).map(
          ({ VPCId }) => ({ place: { vpcId: VPCId } }),
        ),
    },
    HostedZoneDNSSEC: rule<Types.HostedZoneDNSSECTypes>({
      onlyUnder: (zone) => !isPrivate(zone),
      only: ({ ServeSignature }) => ServeSignature !== "NOT_SIGNING",
    }),
    TrafficPolicy: { find: async ({ call }) => (await listPolicies(call as never)).map(({ Id }) => ({ id: Id })) },
    TrafficPolicyInstance: {
      find: async ({ call, place }) =>
        (await instancesIn(call as never, place.hostedZoneId)).map(({ Id }) => ({ id: Id })),
    },
    ResolverConfig: rule<Types.ResolverConfigTypes>({
      find: async ({ items }) =>
        (await items<ResolverConfig>("ListResolverConfigs", "ResolverConfigs")).map(({ ResourceId }) => ({
          place: { resourceId: ResourceId },
        })),
      // Every VPC has one, and this is how it starts.
      only: ({ AutodefinedReverse }) => AutodefinedReverse !== "ENABLED",
    }),
  },
};
