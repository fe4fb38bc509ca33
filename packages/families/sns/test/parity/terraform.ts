import type { TerraformFacts } from "@hawser/testkit";

export default {
  generatedIds: /^SubscriptionArn$/,
  neverLateInitialised: { Topic: ["policy"] },
} satisfies TerraformFacts;
