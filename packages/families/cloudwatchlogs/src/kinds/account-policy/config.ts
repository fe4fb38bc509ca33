import { createOnly, defineKind, nameAsIdentifier, sameJson } from "@hawser/binding";
import type { AccountPolicyTypes } from "../../../generated/account-policy.types.ts";
import family from "../../family.ts";
import { newPermission, otherChange } from "../../waits.ts";

export default defineKind<AccountPolicyTypes>(family, "AccountPolicy", {
  externalName: nameAsIdentifier("policyName", { within: "policyType" }),
  create: "PutAccountPolicy",
  read: "DescribeAccountPolicies",
  pickFrom: "accountPolicies",
  update: "PutAccountPolicy",
  updateReplaces: true,
  delete: "DeleteAccountPolicy",
  waitsOn: [otherChange, ...newPermission],
  fields: {
    policyType: { read: "policyType" },
    // It is no IAM policy: the order of a transformer's steps matters.
    policyDocument: { same: sameJson, neededForReady: true },
    scope: { default: "ALL" },
    selectionCriteria: { update: createOnly },
  },
});
