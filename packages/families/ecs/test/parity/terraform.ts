import type { TerraformFacts } from "@hawser/testkit";
import { variants } from "./variants.ts";

const arns = (service: string, type: string) =>
  [1, 2].map((n) => `arn:aws:${service}:us-east-1:123456789012:${type}/made-up-${n}`);

export default {
  variants,
  accepted: {
    credentialsParameter: arns("ssm", "parameter"),
    field: ["cpu", "memory"],
    namespace: arns("servicediscovery", "namespace"),
    productionListenerRule: arns("elasticloadbalancing", "listener-rule"),
    sizeInGib: [30, 40],
    testListenerRule: arns("elasticloadbalancing", "listener-rule"),
  },
  externalNames: { TaskDefinition: "family" },
  unordered: /^capacityProviders$/i,
} satisfies TerraformFacts;
