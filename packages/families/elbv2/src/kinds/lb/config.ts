import { undefinedOn } from "@hawser/aws";
import { afterCreate, byListing, createOnly, defineKind, identifierFromProvider, via } from "@hawser/binding";
import type { LBTypes } from "../../../generated/lb.types.ts";
import { resourcePartOf } from "../../arns.ts";
import { createOwn, generatedName } from "../../creating.ts";
import family from "../../family.ts";
import { attributeFields, onlyFor } from "./attributes.ts";
import { liftProtection } from "./protection.ts";
import { setSecurityGroups } from "./security-groups.ts";
import { inOneForm, setSubnets, subnetField } from "./subnets.ts";

const NOT_FOUND = "LoadBalancerNotFoundException";

export default defineKind<LBTypes>(family, "LB", {
  externalName: identifierFromProvider("LoadBalancerArn", { sentAs: ["LoadBalancerArns"], uniqueBy: "name" }),
  token: "tag",
  createdAt: "CreatedTime",
  create: "CreateLoadBalancer",
  read: "DescribeLoadBalancers",
  // One ARN that is gone would fail a read of many.
  bulk: byListing({ PageSize: 400 }),
  delete: "DeleteLoadBalancer",
  uses: ["SetSecurityGroups", "SetSubnets"],
  notFound: [NOT_FOUND],
  states: {
    member: "State.Code",
    creating: ["provisioning"],
    ready: ["active", "active_impaired"],
    failed: ["failed"],
  },
  waitsOn: [
    { code: "InvalidConfigurationRequestException", message: /Access Denied for bucket/, for: "access to the bucket" },
    { code: "ResourceInUseException", for: "another service to stop using the load balancer or its addresses" },
  ],
  fields: {
    ...attributeFields,
    arn: { read: "LoadBalancerArn" },
    arnSuffix: { read: "LoadBalancerArn", decode: (arn: string) => resourcePartOf(arn).replace("loadbalancer/", "") },
    zoneId: { read: "CanonicalHostedZoneId" },
    name: { read: "LoadBalancerName", update: createOnly },
    loadBalancerType: { sdk: "Type", default: "application", update: createOnly },
    internal: {
      sdk: "Scheme",
      as: { on: "internal", off: "internet-facing" },
      zero: "notOnCreate",
      update: createOnly,
    },
    customerOwnedIpv4Pool: { update: createOnly },
    ipAddressType: { update: via("SetIpAddressType") },
    ipamPools: {
      update: via("ModifyIpPools"),
      remove: via("ModifyIpPools", ".", { with: { RemoveIpamPools: ["ipv4"] } }),
    },
    subnets: { ...subnetField, read: "AvailabilityZones.*.SubnetId" },
    subnetMapping: { ...subnetField, create: "SubnetMappings", read: "AvailabilityZones" },
    "subnetMapping.allocationId": { read: "LoadBalancerAddresses.0.AllocationId" },
    "subnetMapping.ipv6Address": { read: "LoadBalancerAddresses.0.IPv6Address" },
    "subnetMapping.privateIpv4Address": { read: "LoadBalancerAddresses.0.PrivateIPv4Address" },
    enablePrefixForIpv6SourceNat: { update: setSubnets, remove: "keep" },
    securityGroups: { update: setSecurityGroups, zero: "unset" },
    enforceSecurityGroupInboundRulesOnPrivateLinkTraffic: {
      create: afterCreate,
      update: setSecurityGroups,
      frozen: onlyFor("network"),
    },
    minimumLoadBalancerCapacity: {
      create: afterCreate,
      // Some regions lack the call, and a role that was made for an older provider may not make it.
      read: via("DescribeCapacityReservation", "MinimumLoadBalancerCapacity", {
        when: ({ resource }) => resource.Type !== "gateway",
        absent: ["InvalidAction", "AccessDenied"],
      }),
      update: via("ModifyCapacityReservation"),
      remove: via("ModifyCapacityReservation", ".", { with: { ResetCapacityReservation: true } }),
      frozen: onlyFor("application", "network"),
    },
  },
  hooks: {
    async candidates({ call }, name) {
      const answer = await undefinedOn(NOT_FOUND, call("DescribeLoadBalancers", { Names: [name] }));
      return answer?.LoadBalancers?.flatMap(({ LoadBalancerArn }) => LoadBalancerArn ?? []) ?? [];
    },
    beforeCreate: (spec, { token }) => ({ ...inOneForm(spec), name: spec.name ?? generatedName("tf-lb-", token) }),
    create: (context, standard) => createOwn(context, standard, "LoadBalancer"),
    notices: ({ resource: { State } }) =>
      State?.Code === "active_impaired" ? [`the load balancer is impaired: ${State.Reason ?? "it cannot scale"}`] : [],
    beforeDelete: liftProtection,
  },
});
