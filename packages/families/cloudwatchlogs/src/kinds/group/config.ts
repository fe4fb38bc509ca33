import {
  afterCreate,
  byIds,
  createOnly,
  defineKind,
  nameAsIdentifier,
  sameKmsKey,
  type Sides,
  via,
} from "@hawser/binding";
import type { GroupTypes } from "../../../generated/group.types.ts";
import family from "../../family.ts";
import { otherChange } from "../../waits.ts";

/** AWS then reports that retention in place of the group's own, so no call could end the difference. */
function retentionSetElsewhere({
  resource: { logGroupClass, retentionPolicyName },
}: Sides<GroupTypes>): string | undefined {
  if (logGroupClass === "DELIVERY") return "AWS fixes it for the class DELIVERY";
  return retentionPolicyName && `the account policy ${retentionPolicyName} decides it`;
}

export default defineKind<GroupTypes>(family, "Group", {
  externalName: nameAsIdentifier("logGroupName", { sentAs: ["logGroupNamePrefix", "logGroupIdentifier"] }),
  // Lambda and ECS make a deleted group again as soon as they have something to log.
  incarnation: "creationTime",
  createdAt: "creationTime",
  holdsData: true,
  protectedWhen: ({ deletionProtectionEnabled }) => deletionProtectionEnabled === true,
  create: "CreateLogGroup",
  read: "DescribeLogGroups",
  pickFrom: "logGroups",
  bulk: byIds("logGroupIdentifiers", 50),
  delete: "DeleteLogGroup",
  waitsOn: [
    otherChange,
    { code: "AccessDeniedException", message: /specified KMS key/, for: "the key to allow CloudWatch Logs" },
    // A policy that goes by the group's tags does not see them at once.
    {
      code: "AccessDeniedException",
      message: /allows the logs:PutRetentionPolicy/,
      for: "permission to set the retention",
    },
  ],
  fields: {
    // AWS ends it in `:*`, which the tag calls refuse.
    arn: { decode: (arn: string) => arn.replace(/:\*$/, "") },
    deletionProtectionEnabled: { update: via("PutLogGroupDeletionProtection"), neededForReady: true },
    kmsKeyId: {
      update: via("AssociateKmsKey"),
      remove: via("DisassociateKmsKey"),
      same: sameKmsKey,
      neededForReady: true,
    },
    logGroupClass: { update: createOnly },
    retentionInDays: {
      create: afterCreate,
      update: via("PutRetentionPolicy"),
      remove: via("DeleteRetentionPolicy"),
      lateInit: false,
      frozen: retentionSetElsewhere,
    },
    skipDestroy: { steers: "Deleting the object leaves the log group and its events in AWS." },
  },
  hooks: {
    beforeDelete: ({ spec }) => (spec.skipDestroy ? "keep" : {}),
    deleteEffects: ({ resource }) => ({
      loses: "its log events, with its streams and filters",
      obstacle: resource.deletionProtectionEnabled ? { message: "deletionProtectionEnabled is on" } : undefined,
    }),
  },
});
