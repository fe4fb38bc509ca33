import type { Placeholders } from "@hawser/binding";

export const placeholders: Placeholders = {
  kinds: {
    SubnetGroup: {
      forProvider: { subnetIds: ["subnet-0000000000000000a", "subnet-0000000000000000b"] },
      builtIn: ["default"],
    },
  },
};
