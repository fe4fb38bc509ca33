import { byHook, byPartialListing, createOnly, defineKind, nameAsIdentifier, via } from "@hawser/binding";
import { policyDocument } from "../../documents.ts";
import { NO_SUCH_ENTITY, newEntity, otherChange, stillInUse } from "../../errors.ts";
import family from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";
import { emptyRole } from "./delete.ts";
import { attached, exclusive, inline, policyNotices, type Types, withHeldPolicies } from "./policies.ts";

/** A role that is seconds old may show its unique id in place of its ARN. */
const isArn = (text = ""): boolean => text.startsWith("arn:");

export default defineKind<Types>(family, "Role", {
  externalName: nameAsIdentifier("RoleName"),
  incarnation: "RoleId",
  create: "CreateRole",
  read: "GetRole",
  list: "ListRoles",
  // ListRoles leaves out tags and the permissions boundary.
  bulk: byPartialListing("ListRoles", "Roles", {
    shows: ["RoleId", "AssumeRolePolicyDocument", "Description", "MaxSessionDuration"],
    with: { MaxItems: 1000 },
  }),
  update: "UpdateRole",
  delete: "DeleteRole",
  tagCalls: tagCallsOf("Role", "id"),
  uses: [
    ...(["PutRolePolicy", "DeleteRolePolicy", "AttachRolePolicy", "DetachRolePolicy"] as const),
    ...(["ListInstanceProfilesForRole", "RemoveRoleFromInstanceProfile"] as const),
  ],
  oneWritePer: "RoleName",
  createdAt: "CreateDate",
  waitsOn: [
    { code: "MalformedPolicyDocumentException", message: /Invalid principal/, for: "its principals to appear in IAM" },
    ...[newEntity, otherChange, stillInUse],
  ],
  fields: {
    arn: { decode: (arn: string) => (isArn(arn) ? arn : undefined) },
    uniqueId: { read: "RoleId" },
    path: { default: "/", update: createOnly },
    assumeRolePolicy: {
      ...policyDocument,
      sdk: "AssumeRolePolicyDocument",
      update: via("UpdateAssumeRolePolicy", "PolicyDocument"),
    },
    description: { update: via("UpdateRoleDescription") },
    maxSessionDuration: { default: 3600, zero: "unset" },
    permissionsBoundary: {
      read: "PermissionsBoundary.PermissionsBoundaryArn",
      update: via("PutRolePermissionsBoundary"),
      remove: via("DeleteRolePermissionsBoundary"),
      neededForReady: true,
    },
    // With byHook the create records each list as ours, so that an empty one is enforced on a role that we made.
    inlinePolicy: {
      ...exclusive(inline),
      create: byHook,
      read: via("ListRolePolicies", "PolicyNames", {
        each: { operation: "GetRolePolicy", as: "PolicyName" },
        absent: [NO_SUCH_ENTITY],
      }),
    },
    "inlinePolicy.name": { sdk: "PolicyName" },
    "inlinePolicy.policy": { sdk: "PolicyDocument", as: "urlEncoded" },
    managedPolicyArns: {
      ...exclusive(attached),
      create: byHook,
      read: via("ListAttachedRolePolicies", "AttachedPolicies.*.PolicyArn", { absent: [NO_SUCH_ENTITY] }),
    },
    forceDetachPolicies: {
      steers: "Deleting the role first removes all of its policies, and takes it out of its instance profiles.",
    },
  },
  hooks: {
    read: withHeldPolicies,
    state: ({ resource }, standard) => (isArn(resource.Arn) ? standard : "creating"),
    notices: policyNotices,
    beforeDelete: emptyRole,
  },
});
