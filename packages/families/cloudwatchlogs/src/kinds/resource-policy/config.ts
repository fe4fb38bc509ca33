import { byListing, defineKind, nameAsIdentifier, samePolicy } from "@hawser/binding";
import type { ResourcePolicyTypes } from "../../../generated/resource-policy.types.ts";
import family from "../../family.ts";
import { otherChange, parent } from "../../waits.ts";
import { groupPolicyHooks } from "./group-policy.ts";

export default defineKind<ResourcePolicyTypes>(family, "ResourcePolicy", {
  externalName: nameAsIdentifier("policyName", { within: "resourceArn" }),
  create: "PutResourcePolicy",
  read: "DescribeResourcePolicies",
  pickFrom: "resourcePolicies",
  bulk: byListing(),
  update: "PutResourcePolicy",
  updateReplaces: true,
  delete: "DeleteResourcePolicy",
  waitsOn: [otherChange, parent("log group")],
  fields: {
    policyDocument: { same: samePolicy, neededForReady: true },
    // A group's name may hold slashes, so the last part of its ARN does not identify it.
    resourceArn: { default: "", meaning: (arn) => arn },
  },
  hooks: groupPolicyHooks,
});
