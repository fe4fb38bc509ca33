import type { Placeholders } from "@hawser/binding";

const reads = { serviceNamespace: "dynamodb", scalableDimension: "dynamodb:table:ReadCapacityUnits" };

export const placeholders: Placeholders = {
  kinds: {
    Target: {
      forProvider: (name) => ({ ...reads, resourceId: `table/${name}`, minCapacity: 1, maxCapacity: 10 }),
      namedByAws: true,
    },
  },
};
