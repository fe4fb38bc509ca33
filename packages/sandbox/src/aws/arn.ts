import type { Scope } from "./account.ts";

export function partitionOf(region: string): string {
  if (region.startsWith("cn-")) return "aws-cn";
  return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
}

export function arnIn({ account, region }: Scope, service: string, resource: string): string {
  return `arn:${partitionOf(region)}:${service}:${region}:${account.id}:${resource}`;
}

/** ECS takes a role by name too, and reports its ARN. */
export function roleArn({ account, region }: Scope, role: string | undefined): string | undefined {
  return !role || role.startsWith("arn:") ? role : `arn:${partitionOf(region)}:iam::${account.id}:role/${role}`;
}
