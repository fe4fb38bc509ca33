import { type Constraints, kindConstraints as of } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { windowProblem } from "../kinds/secret/deletion.ts";

export const constraints: Constraints = {
  Secret: of<Types.SecretTypes>({
    fields: {
      name: { length: [1, 512], form: { pattern: /^[\w/+=.@!-]*$/, words: "letters, digits and / _ + = . @ ! -" } },
      description: { length: [0, 2048] },
    },
    undeletable: windowProblem,
  }),
  SecretPolicy: of<Types.SecretPolicyTypes>({ fields: { policy: { length: [1, 20_480] } } }),
  SecretRotation: of<Types.SecretRotationTypes>({
    fields: {
      "rotationRules.duration": { length: [2, 3], form: { pattern: /^\d+h$/, words: "characters, as in 3h" } },
      "rotationRules.scheduleExpression": { length: [1, 256] },
    },
  }),
  SecretVersion: of<Types.SecretVersionTypes>({
    fields: {
      secretString: { length: [1, 65_536] },
      secretStringWo: { length: [1, 65_536] },
      versionStages: { length: [1, 256] },
    },
  }),
};
