/** RDS tries a role at once, and refuses one that IAM has not spread yet just as it refuses a wrong one. */
import type { PassingRefusal } from "@hawser/binding";

export const NEW_ROLE_REFUSALS: PassingRefusal[] = [
  {
    code: "InvalidParameterValue",
    message: /IAM role ARN value is invalid|ENHANCED_MONITORING|S3_SNAPSHOT_INGESTION/,
    for: "the IAM role to become usable",
  },
  {
    code: "InvalidParameterValue",
    message: /S3 bucket cannot be (found|downloaded)/,
    for: "the IAM role to get access to the bucket",
  },
  {
    code: "ValidationError",
    message: /couldn't fetch the role from instance profile/,
    for: "the instance profile to become usable",
  },
];
