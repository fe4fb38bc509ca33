import type { TerraformFacts } from "@hawser/testkit";

export default {
  idsInText: /[0-9a-f]{36}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g,
} satisfies TerraformFacts;
