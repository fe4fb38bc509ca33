/** The refusals of an attribute that names something which is only seconds old. */
import type { PassingRefusal } from "@hawser/binding";

export const NEW_PRINCIPAL: PassingRefusal = {
  code: "InvalidAttributeValue",
  message: /Invalid value for the parameter Policy/,
  for: "the principals in the policy to reach SQS",
};

/** The SDK does not model this error, whose code AWS spells in two ways. */
export const NEW_DEAD_LETTER_QUEUE = ["InvalidParameterValue", "InvalidParameterValueException"].map(
  (code): PassingRefusal => ({ code, message: /Dead letter target does not exist/i, for: "the dead-letter queue" }),
);

export const NEW_KEY: PassingRefusal = { code: "KmsNotFound", for: "the key to reach SQS" };
