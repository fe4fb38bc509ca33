import type { Scope } from "./account.ts";

export function partitionOf(region: string): string {
  if (region.startsWith("cn-")) return "aws-cn";
  return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
}

export function arnIn({ account, region }: Scope, service: string, resource: string): string {
  return `arn:${partitionOf(region)}:${service}:${region}:${account.id}:${resource}`;
}
