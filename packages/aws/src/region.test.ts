import { expect, it } from "vitest";
import { homeRegionOf, partitionOf } from "./region.ts";

const skip = { skip_region_validation: true };
const inPartition = (partitionId: string) => ({ endpoint: { url: { type: "Auto" as const }, partitionId } });

it.each([
  ["eu-west-1", "aws"],
  ["cn-north-1", "aws-cn"],
  ["us-gov-west-1", "aws-us-gov"],
])("puts %s in %s", (region, partition) => {
  expect(partitionOf(region, {})).toBe(partition);
  expect(partitionOf(region, inPartition(partition))).toBe(partition);
});

it.each(["us-east-9", "useast1", "aws-global"])("refuses %s unless told to skip", (region) => {
  expect(() => partitionOf(region, {})).toThrow("skip_region_validation");
  expect(partitionOf(region, skip)).toBe("aws");
});

it.each(["", "US-EAST-1", "us-east-1 ", "example.test/"])("refuses %j even then", (region) => {
  expect(() => partitionOf(region, skip)).toThrow("is not a region name");
});

it("refuses a partitionId that contradicts the region, and believes one about a private region", () => {
  expect(() => partitionOf("us-east-1", inPartition("aws-cn"))).toThrow('is in "aws"');
  expect(partitionOf("lab-1", { ...skip, ...inPartition("lab") })).toBe("lab");
});

it.each([
  [{}, "", "us-east-1"],
  [{}, "eu-west-1", "us-east-1"],
  [{}, "us-gov-east-1", "us-gov-west-1"],
  [{ endpoint: { partitionId: "aws-cn" } }, "", "cn-north-1"],
])("a service with no regions signs in its partition's home region: %j, %s", (spec: any, near, home) => {
  expect(homeRegionOf(spec, near)).toBe(home);
});
