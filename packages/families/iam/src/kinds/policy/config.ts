import { createOnly, defineKind, fromResource, nameAsIdentifier, via } from "@hawser/binding";
import type { PolicyTypes } from "../../../generated/policy.types.ts";
import { policyDocument } from "../../documents.ts";
import { stillInUse } from "../../errors.ts";
import family from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";
import { addVersion, policyArn, prepareDelete } from "./hooks.ts";

export default defineKind<PolicyTypes>(family, "Policy", {
  externalName: nameAsIdentifier("Arn", {
    within: "path",
    full: policyArn,
    sentAs: ["PolicyArn"],
    createdAs: "PolicyName",
  }),
  incarnation: "PolicyId",
  create: "CreatePolicy",
  read: "GetPolicy",
  delete: "DeletePolicy",
  tagCalls: tagCallsOf("Policy", "arn"),
  uses: [
    ...(["ListPolicyVersions", "CreatePolicyVersion", "SetDefaultPolicyVersion", "DeletePolicyVersion"] as const),
    "ListEntitiesForPolicy",
  ],
  createdAt: "CreateDate",
  waitsOn: [stillInUse],
  fields: {
    id: { read: "Arn" },
    path: { default: "/" },
    description: { update: createOnly },
    policy: {
      ...policyDocument,
      create: "PolicyDocument",
      read: via("GetPolicyVersion", "PolicyVersion.Document", {
        with: { VersionId: fromResource("DefaultVersionId") },
      }),
      update: addVersion,
    },
    delayAfterPolicyCreationInMs: {
      steers: "After an edit of `policy`, the least time before its new version becomes the default.",
    },
  },
  hooks: { beforeDelete: prepareDelete },
});
