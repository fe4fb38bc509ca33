import { byHook, byListing, createOnly, defineKind } from "@hawser/binding";
import type { LBTargetGroupAttachmentTypes } from "../../../generated/lb-target-group-attachment.types.ts";
import family from "../../family.ts";
import { newTargetGroup } from "../../waits.ts";
import { canonicalId, readTarget, targetAt, targetName } from "./target.ts";

export default defineKind<LBTargetGroupAttachmentTypes>(family, "LBTargetGroupAttachment", {
  externalName: targetName,
  create: "RegisterTargets",
  read: "DescribeTargetHealth",
  pickFrom: "TargetHealthDescriptions",
  bulk: byListing(),
  delete: "DeregisterTargets",
  uses: ["DescribeTargetGroups"],
  notFound: ["TargetGroupNotFoundException"],
  waitsOn: [newTargetGroup, { code: "InvalidTargetException", for: "the target to be running", minutes: 10 }],
  fields: {
    targetId: { meaning: canonicalId },
    port: { default: "", zero: "unset" },
    // A target is the same in whichever zone it is said to be.
    availabilityZone: { default: "", meaning: () => "any" },
    quicServerId: { create: byHook, read: "Target.QuicServerId", update: createOnly },
  },
  hooks: {
    read: readTarget,
    create({ place, spec, request }, standard) {
      request.Targets = [targetAt(place, spec.quicServerId)];
      return standard();
    },
    beforeDelete: ({ place, resource }) => ({ Targets: [targetAt(place, resource.Target?.QuicServerId)] }),
  },
});
