import { createOnly, defineKind, type FieldDefinition, identifierFromProvider, via, type Via } from "@hawser/binding";
import type { TopicSubscriptionTypes as Types } from "../../../generated/topic-subscription.types.ts";
import { sameDeliveryPolicy, sameDocument } from "../../documents.ts";
import family from "../../family.ts";
import { confirmationNotices, isPending, whyUnusable } from "./confirmation.ts";
import { DEFAULT_SCOPE, sameScope, scopeNotices, setScope } from "./filter.ts";
import { namesakes, readIfOnTopic, sameEndpoint, subscriptionArn } from "./lookup.ts";

const set = (name: string): Via<Types> =>
  via("SetSubscriptionAttributes", "AttributeValue", { with: { AttributeName: name }, asText: true });

const attribute = (name: string): FieldDefinition<Types> => ({ sdk: `Attributes.${name}`, update: set(name) });

export default defineKind<Types>(family, "TopicSubscription", {
  externalName: identifierFromProvider("SubscriptionArn", {
    within: "topicArn",
    uniqueBy: "endpoint",
    spelt: subscriptionArn,
  }),
  create: "Subscribe",
  createWith: { ReturnSubscriptionArn: true },
  read: "GetSubscriptionAttributes",
  delete: "Unsubscribe",
  uses: ["ListSubscriptionsByTopic", "ListSubscriptions"],
  fields: {
    arn: { read: "SubscriptionArn" },
    ownerId: { read: "Attributes.Owner" },
    pendingConfirmation: { read: "Attributes.PendingConfirmation" },
    confirmationWasAuthenticated: { read: "Attributes.ConfirmationWasAuthenticated" },
    // Topics of two accounts may have one name.
    topicArn: { meaning: (arn) => arn },
    protocol: { read: "Attributes.Protocol", update: createOnly },
    endpoint: { read: "Attributes.Endpoint", update: createOnly, same: sameEndpoint },
    endpointAutoConfirms: { steers: "An HTTP or HTTPS subscription is not Ready until its endpoint has confirmed it." },
    confirmationTimeoutInMinutes: { steers: "Sets no limit: the wait for a confirmation lasts as long as SNS allows." },
    deliveryPolicy: { ...attribute("DeliveryPolicy"), same: sameDeliveryPolicy },
    filterPolicy: { ...attribute("FilterPolicy"), same: sameDocument, remove: { clearTo: "{}" }, together: "filter" },
    filterPolicyScope: {
      sdk: "Attributes.FilterPolicyScope",
      update: setScope,
      remove: { clearTo: DEFAULT_SCOPE },
      same: sameScope,
      together: "filter",
      lateInit: false,
    },
    rawMessageDelivery: { ...attribute("RawMessageDelivery"), zero: "notOnCreate" },
    // SNS refuses an empty value here, and takes none at all.
    redrivePolicy: { ...attribute("RedrivePolicy"), same: sameDocument, remove: set("RedrivePolicy") },
    // A copy in the spec would replay the messages again if the subscription were ever made anew.
    replayPolicy: { ...attribute("ReplayPolicy"), same: sameDocument, lateInit: false },
    subscriptionRoleArn: attribute("SubscriptionRoleArn"),
  },
  hooks: {
    candidates: namesakes,
    read: readIfOnTopic,
    unusable: whyUnusable,
    notices: (sides) => [...confirmationNotices(sides), ...scopeNotices(sides)],
    // SNS refuses to delete an unconfirmed subscription, and lets it expire.
    beforeDelete: ({ resource }) => (isPending(resource) ? "keep" : {}),
  },
});
