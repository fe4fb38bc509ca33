import { type Constraints, kindConstraints as of } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const permission = { "redriveAllowPolicy.redrivePermission": { oneOf: ["allowAll", "denyAll", "byQueue"] } };

export const constraints: Constraints = {
  Queue: of<Types.QueueTypes>({
    fields: {
      name: {
        length: [1, 80],
        form: {
          pattern: /^[\w-]*(\.fifo)?$/,
          words: "letters, digits, underscores and hyphens, with or without .fifo",
        },
      },
      deduplicationScope: { oneOf: ["messageGroup", "queue"] },
      fifoThroughputLimit: { oneOf: ["perMessageGroupId", "perQueue"] },
      ...permission,
    },
  }),
  QueueRedriveAllowPolicy: of<Types.QueueRedriveAllowPolicyTypes>({ fields: permission }),
};
