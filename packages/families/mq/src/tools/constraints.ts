import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const form = { pattern: /^[\w.~-]*$/, words: "letters, digits and _ . ~ -" };
const userOrGroup: TextRule = { length: [2, 100], form };
const password: TextRule = {
  length: [12, 250],
  form: { pattern: /^[^,:=]*$/, words: "characters other than commas, colons and equal signs" },
};

export const constraints: Constraints = {
  Broker: of<Types.BrokerTypes>({
    fields: {
      brokerName: { length: [1, 50], form: { pattern: /^[\w-]*$/, words: "letters, digits, underscores and hyphens" } },
      dataReplicationMode: { anyCase: true },
      "user.groups": userOrGroup,
      "user.password": password,
      "user.username": userOrGroup,
    },
  }),
  Configuration: of<Types.ConfigurationTypes>({ fields: { name: { length: [1, 150], form } } }),
  User: of<Types.UserTypes>({ fields: { groups: userOrGroup, password, username: userOrGroup } }),
};
