/** ECS refuses a role that IAM has not spread yet just as it refuses a wrong one. */
import type { PassingRefusal } from "@hawser/binding";

export const NEW_ROLE_REFUSALS: PassingRefusal[] = [
  // An account's first use of ECS creates this role.
  {
    code: "InvalidParameterException",
    message: /Unable to assume the service linked role/,
    for: "the service-linked role to become usable",
  },
  {
    code: "InvalidParameterException",
    message: /ECS service role being passed has the proper permissions/,
    for: "the IAM role to become usable",
  },
];
