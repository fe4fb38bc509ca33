import type { TerraformFacts } from "@hawser/testkit";

export default {
  idsInText: /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[ZN][0-9A-Z]{12,}/g,
  unordered: /^(VPCs|ResourceRecords|Regions)$/,
} satisfies TerraformFacts;
