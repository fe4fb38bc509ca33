import { byListing, defineKind, nameAsIdentifier, samePolicy, writeOnly } from "@hawser/binding";
import type { DestinationPolicyTypes } from "../../../generated/destination-policy.types.ts";
import family from "../../family.ts";
import { otherChange, parent } from "../../waits.ts";

// AWS has no call that removes the policy. It goes with its destination.
export default defineKind<DestinationPolicyTypes>(family, "DestinationPolicy", {
  externalName: nameAsIdentifier("destinationName", { sentAs: ["DestinationNamePrefix"] }),
  create: "PutDestinationPolicy",
  read: "DescribeDestinations",
  pickFrom: "destinations",
  bulk: byListing(),
  update: "PutDestinationPolicy",
  updateReplaces: true,
  waitsOn: [otherChange, parent("destination")],
  fields: {
    accessPolicy: { same: samePolicy, neededForReady: true },
    forceUpdate: { read: writeOnly, remove: "keep" },
  },
  hooks: { isItem: ({ accessPolicy }) => Boolean(accessPolicy) },
});
