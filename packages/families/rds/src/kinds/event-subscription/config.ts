import { anyCase, byListing, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { EventSubscriptionTypes } from "../../../generated/event-subscription.types.ts";
import family from "../../family.ts";
import { changeSources } from "./hooks.ts";

export default defineKind<EventSubscriptionTypes>(family, "EventSubscription", {
  externalName: nameAsIdentifier("CustSubscriptionId", { sentAs: ["SubscriptionName"] }),
  incarnation: "SubscriptionCreationTime",
  timeouts: { create: 40, update: 40, delete: 40 },
  create: "CreateEventSubscription",
  read: "DescribeEventSubscriptions",
  bulk: byListing(),
  update: "ModifyEventSubscription",
  delete: "DeleteEventSubscription",
  uses: ["AddSourceIdentifierToSubscription", "RemoveSourceIdentifierFromSubscription"],
  notFound: ["SubscriptionNotFoundFault"],
  states: {
    member: "Status",
    ready: ["active"],
    creating: ["creating"],
    deleting: ["deleting"],
    failed: ["no-permission", "topic-not-exist"],
  },
  fields: {
    arn: { read: "EventSubscriptionArn" },
    enabled: { default: true },
    // Categories are checked against the source type of the same request.
    eventCategories: { read: "EventCategoriesList", zero: "notOnCreate", sendWith: ["enabled", "sourceType"] },
    snsTopic: { sdk: "SnsTopicArn", sendWith: ["enabled"] },
    // A source can be renamed or deleted without the subscription being touched.
    sourceIds: {
      read: "SourceIdsList",
      update: changeSources,
      zero: "notOnCreate",
      same: anyCase,
      lateInit: false,
      together: "sources",
    },
    sourceType: { sendWith: ["enabled"], together: "sources" },
  },
});
