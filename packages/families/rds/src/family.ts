import { defineFamily } from "@hawser/binding";
import { NEW_ROLE_REFUSALS } from "./new-roles.ts";

export default defineFamily({
  name: "rds",
  sdk: { package: "@aws-sdk/client-rds", client: "RDSClient" },
  tags: { add: "AddTagsToResource", remove: "RemoveTagsFromResource", list: "ListTagsForResource" },
  namesIgnoreCase: true,
  pendingIn: "PendingModifiedValues",
  // AWS publishes no rate for RDS. This one is ours, and throttling lowers it.
  rateLimits: [{ burst: 100, perSecond: 20 }],
  defaults: { wholeList: true, waitsOn: NEW_ROLE_REFUSALS },
});
