import { afterCreate, byListing, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { DestinationTypes } from "../../../generated/destination.types.ts";
import family from "../../family.ts";
import { newPermission, otherChange } from "../../waits.ts";

export default defineKind<DestinationTypes>(family, "Destination", {
  externalName: nameAsIdentifier("destinationName", { sentAs: ["DestinationNamePrefix"] }),
  createdAt: "creationTime",
  create: "PutDestination",
  read: "DescribeDestinations",
  pickFrom: "destinations",
  bulk: byListing(),
  update: "PutDestination",
  updateReplaces: true,
  delete: "DeleteDestination",
  waitsOn: [otherChange, ...newPermission],
  fields: {
    // The create takes tags, but with them AWS's test message fails.
    tags: { create: afterCreate },
  },
});
