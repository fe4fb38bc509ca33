/** The refusals that pass by themselves. */
import type { PassingRefusal } from "@hawser/binding";

export const otherChange: PassingRefusal = { code: "OperationAbortedException", for: "another change to end" };

/** For a parent that is named with no reference, and so may be made at the same time. */
export const parent = (what: string): PassingRefusal => ({ code: "ResourceNotFoundException", for: `its ${what}` });

/** AWS tries out a destination before it accepts one, and a new role or permission takes seconds to work. */
export const newPermission: PassingRefusal[] = ["InvalidParameterException", "ValidationException"].map((code) => ({
  code,
  message: /Could not deliver test message|Could not execute the lambda function|assume the provided role/i,
  for: "CloudWatch Logs to be allowed to write to the destination",
}));
