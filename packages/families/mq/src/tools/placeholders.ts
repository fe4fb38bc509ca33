import type { Placeholders } from "@hawser/binding";
import { asText } from "@hawser/runtime";

export const placeholders: Placeholders = {
  // A broker of one instance takes exactly one subnet.
  selects({ kind, forProvider }, target) {
    const mode = asText(forProvider.deploymentMode)?.toUpperCase() ?? "SINGLE_INSTANCE";
    return kind === "Broker" && target === "ec2/Subnet" && mode === "SINGLE_INSTANCE" ? 1 : undefined;
  },
};
