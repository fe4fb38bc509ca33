import type { TerraformFacts } from "@hawser/testkit";

export default {
  variants: [
    { name: "with accelerated recovery", example: "route53/Zone", with: { enableAcceleratedRecovery: true } },
    {
      name: "to an alias",
      example: "route53/Record",
      edits: [{ ttl: null, records: null, alias: { name: "example.org", zoneId: "Z1", evaluateTargetHealth: false } }],
    },
  ],
  idsInText: /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9A-Z]{22}(?![0-9A-Z])|\bN[0-9A-F]{16}\b/g,
  unordered: /^(VPCs|ResourceRecords|Regions)$/,
} satisfies TerraformFacts;
