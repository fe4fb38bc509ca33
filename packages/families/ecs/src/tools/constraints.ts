import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const WORDS = "letters, digits, underscores and hyphens";
const name: TextRule = { length: [1, 255], form: { pattern: /^[\w-]*$/, words: WORDS } };

export const constraints: Constraints = {
  CapacityProvider: {
    name: {
      ...name,
      form: { pattern: /^(?!aws|ecs|fargate)[\w-]*$/, words: `${WORDS}, not starting with aws, ecs or fargate` },
    },
  },
  Cluster: of<Types.ClusterTypes>({
    name,
    fields: { "setting.value": { oneOf: ["disabled", "enabled", "enhanced"], anyCase: true } },
  }),
  Service: { name },
  TaskDefinition: of<Types.TaskDefinitionTypes>({
    fields: {
      family: name,
      "volume.name": name,
      "containerDefinitions.name": name,
      "containerDefinitions.portMappings.protocol": { anyCase: true },
    },
  }),
};
