import { createOnly, defineKind, fromResource, templatedIdentifier } from "@hawser/binding";
import type { SubscriptionFilterTypes } from "../../../generated/subscription-filter.types.ts";
import family from "../../family.ts";
import { newPermission, otherChange, parent } from "../../waits.ts";

export default defineKind<SubscriptionFilterTypes>(family, "SubscriptionFilter", {
  // Upstream's `cwlsf-<number>` is the same for all filters of a group. With such a name, the spec says which is meant.
  externalName: templatedIdentifier("{logGroupName}|{name}"),
  create: "PutSubscriptionFilter",
  read: "DescribeSubscriptionFilters",
  pickFrom: "subscriptionFilters",
  update: "PutSubscriptionFilter",
  updateReplaces: true,
  // The API has no field for it, and an edit must not clear it.
  updateWith: { fieldSelectionCriteria: fromResource("fieldSelectionCriteria") },
  delete: "DeleteSubscriptionFilter",
  oneWritePer: "logGroupName",
  waitsOn: [otherChange, parent("log group"), ...newPermission],
  fields: {
    name: { sdk: "filterName", sentAs: ["filterNamePrefix"], read: "filterName" },
    destinationArn: { update: createOnly },
    distribution: { default: "ByLogStream" },
    emitSystemFields: { zero: "unset" },
    filterPattern: { zero: "value" },
  },
});
