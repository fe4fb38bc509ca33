import type { TerraformFacts } from "@hawser/testkit";

export default {
  nameArguments: { AccountPolicy: "policy_name", DestinationPolicy: "destination_name", ResourcePolicy: "policy_name" },
  generatedIds: /^queryDefinitionId$/,
} satisfies TerraformFacts;
