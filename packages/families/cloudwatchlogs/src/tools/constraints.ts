import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const groupName: TextRule = {
  length: [1, 512],
  form: { pattern: /^[\w./#-]*$/, words: "letters, digits and _ . / # -" },
};
const name: TextRule = {
  length: [1, 512],
  form: { pattern: /^[^:*]*$/, words: "characters other than colons and asterisks" },
};
const pattern: TextRule = { length: [0, 1024] };

export const constraints: Constraints = {
  Definition: of<Types.DefinitionTypes>({
    fields: { name: { length: [1, 255] }, queryString: { length: [1, 10_000] } },
  }),
  Destination: { name },
  DestinationPolicy: { name },
  Group: { name: groupName },
  MetricFilter: of<Types.MetricFilterTypes>({
    name,
    fields: {
      logGroupName: groupName,
      pattern,
      "metricTransformation.name": { length: [0, 255] },
      "metricTransformation.namespace": { length: [0, 255] },
      "metricTransformation.value": { length: [0, 100] },
    },
  }),
  Stream: of<Types.StreamTypes>({ fields: { logGroupName: groupName, name } }),
  SubscriptionFilter: of<Types.SubscriptionFilterTypes>({
    fields: { logGroupName: groupName, name, filterPattern: pattern },
  }),
};
