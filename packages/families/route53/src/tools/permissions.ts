import { inService, type Permissions } from "@hawser/binding";

export const permissions: Permissions = {
  dependencies: ({ kmsKey }) => [
    // AWS looks a VPC up in the caller's name.
    [
      "CreateHostedZone|(Associate|Disassociate)VPC\\w+|ListHostedZonesByVPC|\\w+ResolverConfigs?",
      { sid: "Route53Vpcs", actions: ["ec2:DescribeVpcs"] },
    ],
    [
      "(Create|Update)HealthCheck",
      {
        sid: "Route53HealthSources",
        actions: ["cloudwatch:DescribeAlarms", "route53-recovery-control-config:DescribeRoutingControl"],
      },
    ],
    [
      "EnableHostedZoneDNSSEC",
      {
        sid: "Route53SigningKeys",
        actions: inService("kms", "CreateGrant DescribeKey GetPublicKey Sign"),
        resources: kmsKey,
      },
    ],
  ],
  warnings: (grants, { kmsKey }) =>
    grants("kms:Sign") && !kmsKey
      ? ["for DNSSEC, the policy lets the provider sign with any KMS key; name the zones' keys with --kms-key"]
      : [],
};
