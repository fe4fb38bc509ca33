import { expect, test } from "vitest";
import { sameGroup } from "./auto-scaling.ts";

const arn = "arn:aws:autoscaling:us-east-1:123456789012:autoScalingGroup:5f0c:autoScalingGroupName/team/workers";

test.each([
  [arn, true],
  ["team/workers", true],
  ["workers", false],
  [arn.replace("5f0c", "0000"), false],
])("whether %s names the group is %s", (written, same) => {
  expect(sameGroup(written, arn)).toBe(same);
});
