import type { Scope } from "./account.ts";

export function partitionOf(region: string): string {
  if (region.startsWith("cn-")) return "aws-cn";
  return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
}

/** Where a global service keeps its state. */
export function homeRegionOf(region: string): string {
  if (region.startsWith("cn-")) return "cn-north-1";
  return region.startsWith("us-gov-") ? "us-gov-west-1" : "us-east-1";
}

export function arnIn({ account, region }: Scope, service: string, resource: string, global = false): string {
  return `arn:${partitionOf(region)}:${service}:${global ? "" : region}:${account.id}:${resource}`;
}

/** For a service that takes a role by name too, and reports its ARN. */
export function roleArn({ account, region }: Scope, role: string | undefined): string | undefined {
  return !role || role.startsWith("arn:") ? role : `arn:${partitionOf(region)}:iam::${account.id}:role/${role}`;
}
