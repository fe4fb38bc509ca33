/** A draft that holds the config API to the habits of load balancers. */
import { afterCreate, createOnly, defineFamily, defineKind, identifierFromProvider, via } from "@hawser/binding";

export const elbv2 = defineFamily({
  name: "elbv2",
  sdk: { package: "@aws-sdk/client-elastic-load-balancing-v2", client: "ElasticLoadBalancingV2Client" },
  iamPrefix: "elasticloadbalancing",
  tags: { add: "AddTags", remove: "RemoveTags", list: "DescribeTags" },
});

const ATTRIBUTES = {
  clientKeepAlive: "client_keep_alive.seconds",
  desyncMitigationMode: "routing.http.desync_mitigation_mode",
  dropInvalidHeaderFields: "routing.http.drop_invalid_header_fields.enabled",
  enableCrossZoneLoadBalancing: "load_balancing.cross_zone.enabled",
  enableDeletionProtection: "deletion_protection.enabled",
  enableHttp2: "routing.http2.enabled",
  idleTimeout: "idle_timeout.timeout_seconds",
};

const entry = (key: string) => ({ sdk: `Attributes[${key}]` });
const attributeCalls = (member?: string) => ({
  create: afterCreate,
  read: via("DescribeLoadBalancerAttributes", member),
  update: via("ModifyLoadBalancerAttributes", member),
});

const LB = defineKind<any>(elbv2, "LB", {
  terraform: "aws_lb",
  externalName: identifierFromProvider("LoadBalancerArn", { sentAs: ["LoadBalancerArns"], uniqueBy: "name" }),
  token: "tag",
  create: "CreateLoadBalancer",
  read: "DescribeLoadBalancers",
  list: "DescribeLoadBalancers",
  delete: "DeleteLoadBalancer",
  notFound: ["LoadBalancerNotFoundException"],
  states: { member: "State.Code", creating: ["provisioning"], ready: ["active"], failed: ["failed"] },
  omit: [
    ...["namePrefix", "connectionLogs", "healthCheckLogs", "dnsRecordClientRoutingPolicy", "enableWafFailOpen"],
    ...["enableTlsVersionAndCipherSuiteHeaders", "enableXffClientPort", "enableZonalShift", "preserveHostHeader"],
    ...["xffHeaderProcessingMode", "secondaryIpsAutoAssignedPerSubnet", "minimumLoadBalancerCapacity", "subnetMapping"],
  ],
  fields: {
    arn: { read: "LoadBalancerArn" },
    arnSuffix: { read: "LoadBalancerArn", decode: (arn: string) => arn.split(":loadbalancer/")[1] },
    zoneId: { read: "CanonicalHostedZoneId" },
    name: { create: "Name", read: "LoadBalancerName", update: createOnly },
    loadBalancerType: { sdk: "Type", update: createOnly },
    internal: { sdk: "Scheme", as: { on: "internal", off: "internet-facing" }, update: createOnly },
    customerOwnedIpv4Pool: { update: createOnly },
    ipAddressType: { update: via("SetIpAddressType") },
    ipamPools: { update: via("ModifyIpPools"), remove: "keep" },
    subnets: { read: "AvailabilityZones.*.SubnetId", update: via("SetSubnets") },
    securityGroups: { update: via("SetSecurityGroups") },
    enforceSecurityGroupInboundRulesOnPrivateLinkTraffic: { create: afterCreate, update: via("SetSecurityGroups") },
    ...Object.fromEntries(
      Object.entries(ATTRIBUTES).map(([name, key]) => [name, { ...entry(key), ...attributeCalls() }]),
    ),
    accessLogs: { ...attributeCalls("."), remove: { clearTo: { enabled: false } } },
    "accessLogs.bucket": entry("access_logs.s3.bucket"),
    "accessLogs.enabled": entry("access_logs.s3.enabled"),
    "accessLogs.prefix": entry("access_logs.s3.prefix"),
  },
});

export const kinds = [LB];
