import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const resourceId: TextRule = { length: [1, 1600] };

export const constraints: Constraints = {
  Target: of<Types.TargetTypes>({ fields: { resourceId } }),
  Policy: of<Types.PolicyTypes>({ name: { length: [1, 256] }, fields: { resourceId } }),
  ScheduledAction: of<Types.ScheduledActionTypes>({
    fields: {
      resourceId,
      name: {
        length: [1, 256],
        form: { pattern: /^[^:/|]*$/, words: "characters other than colons, slashes and vertical bars" },
      },
      schedule: {
        length: [1, 1600],
        form: { pattern: /^\s*(at|rate|cron)\s*\(.*\)\s*$/, words: "characters, as at(…), rate(…) or cron(…)" },
      },
    },
  }),
};
