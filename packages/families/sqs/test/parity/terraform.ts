import type { TerraformFacts } from "@hawser/testkit";

export default { unordered: /^Action$/ } satisfies TerraformFacts;
