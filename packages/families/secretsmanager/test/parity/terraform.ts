import type { TerraformFacts } from "@hawser/testkit";

export default {
  generatedIds: /^(ARN|\w*VersionId)$/,
  idsInText: /(?<=:secret:[\w/-]+-)[A-Za-z0-9]{6}\b/g,
  unordered: /VersionStages|ReplicaRegions/,
} satisfies TerraformFacts;
