import type { TerraformFacts } from "@hawser/testkit";

export default {
  neverLateInitialised: { Topic: ["policy"] },
} satisfies TerraformFacts;
