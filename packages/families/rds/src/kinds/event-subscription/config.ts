import { anyCase, arnOf, byListing, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { EventSubscriptionTypes } from "../../../generated/event-subscription.types.ts";
import { changeSources } from "./hooks.ts";

export default kind<EventSubscriptionTypes>("EventSubscription", {
  terraform: "aws_db_event_subscription",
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
  omit: ["name", "namePrefix"],
  references: {
    snsTopic: arnOf("sns/Topic"),
    sourceIds: ref("Instance", { from: "spec.forProvider.identifier" }),
  },
  // A source can be renamed or deleted without the subscription being touched.
  changesByItself: ["sourceIds"],
  together: [["sourceIds", "sourceType"]],
  fields: {
    arn: { read: "EventSubscriptionArn" },
    enabled: { default: true },
    // Categories are checked against the source type of the same request.
    eventCategories: { read: "EventCategoriesList", sendWith: ["enabled", "sourceType"], zero: "notOnCreate" },
    snsTopic: { sdk: "SnsTopicArn", sendWith: ["enabled"] },
    sourceIds: { read: "SourceIdsList", same: anyCase, update: changeSources, zero: "notOnCreate" },
    sourceType: { sendWith: ["enabled"] },
  },
});
