import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, given, type Mend } from "@hawser/stand-in";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import type { RdsState } from "./state.ts";
import { statusOr, type Stored } from "./store.ts";
import { withTagList } from "./tag-list.ts";

export interface Subscription extends Stored {
  settings: sdk.EventSubscription;
  sourceIds: string[];
}

interface Named {
  SubscriptionName: string;
}
type SourceChange = Named & { SourceIdentifier: string };

/** By source type, how to find a source. The types that are not imitated take any id. */
const sourceFinders: Record<string, ((rds: RdsState, id: string) => unknown) | undefined> = {
  "db-instance": (rds, id) => rds.instances().find(({ settings }) => settings.DBInstanceIdentifier === id),
  "db-cluster": (rds, id) => rds.clusters.get(id),
  "db-parameter-group": (rds, id) => id.startsWith("default.") || rds.parameterGroups.get(id),
  "db-snapshot": (rds, id) => rds.snapshots.get(id),
  "db-cluster-snapshot": (rds, id) => rds.clusterSnapshots.get(id),
  "db-proxy": (rds, id) => rds.proxies.get(id),
  "blue-green-deployment": (rds, id) => rds.deployments.get(id),
  "custom-engine-version": () => true,
  "db-security-group": () => true,
  "db-shard-group": () => true,
  "zero-etl": () => true,
};

function checkedSource(rds: RdsState, type: string | undefined, id: string): string {
  if (type === undefined) throw invalidCombination("Source ids need a SourceType.");
  if (!sourceFinders[type]?.(rds, id.toLowerCase()))
    throw new AwsError("SourceNotFoundFault", `There is no ${type} ${id}.`);
  return id.toLowerCase();
}

function requested({
  SnsTopicArn,
  SourceType,
  Enabled,
  EventCategories,
}: sdk.ModifyEventSubscriptionMessage): sdk.EventSubscription {
  if (SnsTopicArn !== undefined && !/^arn:[\w-]+:sns:/.test(SnsTopicArn))
    throw new AwsError("SNSInvalidTopicFault", `${SnsTopicArn} is not the ARN of a topic.`);
  if (SourceType && !Object.hasOwn(sourceFinders, SourceType)) throw invalidValue(`Invalid source type: ${SourceType}`);
  return given({
    SnsTopicArn,
    SourceType: SourceType === "" ? undefined : SourceType,
    Enabled,
    EventCategoriesList: EventCategories?.toSorted(),
  });
}

function view(rds: RdsState, subscription: Subscription): sdk.EventSubscription {
  return {
    ...subscription.settings,
    CustomerAwsId: rds.scope.account.id,
    CustSubscriptionId: subscription.name,
    EventSubscriptionArn: rds.subscriptions.arn(subscription),
    SourceIdsList: subscription.sourceIds.length > 0 ? [...new Set(subscription.sourceIds)].sort() : undefined,
    Status: statusOr(subscription, "active"),
  };
}

export const subscriptionMends: Record<string, Mend<RdsState>> = {
  CreateEventSubscription: async (rds, input: sdk.CreateEventSubscriptionMessage & Named) => {
    const name = checkedIdentifier(input.SubscriptionName, 255);
    rds.subscriptions.requireFree(name);
    const settings = { Enabled: true, ...requested(input) };
    const sourceIds = (input.SourceIds ?? []).map((id) => checkedSource(rds, settings.SourceType, id));
    const tags = withTagList({}, input.Tags);
    await rds.moto.createEventSubscription({ SubscriptionName: name, SnsTopicArn: input.SnsTopicArn });
    // moto gives none. AWS gives text, such as "2018-07-31 23:22:01.893".
    settings.SubscriptionCreationTime = new Date().toISOString().replace("T", " ").replace("Z", "");
    const subscription = rds.subscriptions.add({ name, settings, sourceIds, tags });
    return { EventSubscription: view(rds, rds.subscriptions.begin(subscription, "creating", "instanceCreating")) };
  },
  DescribeEventSubscriptions: (rds, input: sdk.DescribeEventSubscriptionsMessage) => {
    const { items, next } = rds.subscriptions.page(input.SubscriptionName, input);
    return { EventSubscriptionsList: items.map((each) => view(rds, each)), Marker: next };
  },
  ModifyEventSubscription: (rds, input: sdk.ModifyEventSubscriptionMessage & Named) => {
    const subscription = rds.subscriptions.find(input.SubscriptionName);
    if (subscription.operation?.status === "deleting")
      throw rds.subscriptions.wrongState("The subscription is being deleted.");
    subscription.settings = { ...subscription.settings, ...requested(input) };
    return { EventSubscription: view(rds, rds.subscriptions.begin(subscription, "modifying", "instanceModifying")) };
  },
  AddSourceIdentifierToSubscription: (rds, input: SourceChange) => {
    const subscription = rds.subscriptions.find(input.SubscriptionName);
    subscription.sourceIds.push(checkedSource(rds, subscription.settings.SourceType, input.SourceIdentifier));
    return { EventSubscription: view(rds, subscription) };
  },
  RemoveSourceIdentifierFromSubscription: (rds, input: SourceChange) => {
    const subscription = rds.subscriptions.find(input.SubscriptionName);
    const id = input.SourceIdentifier.toLowerCase();
    if (!subscription.sourceIds.includes(id))
      throw new AwsError("SourceNotFoundFault", `${id} is not a source of the subscription.`);
    subscription.sourceIds = subscription.sourceIds.filter((each) => each !== id);
    return { EventSubscription: view(rds, subscription) };
  },
  DeleteEventSubscription: async (rds, input: Named) => {
    const subscription = rds.subscriptions.idle(input.SubscriptionName);
    await rds.moto.deleteEventSubscription({ SubscriptionName: subscription.name });
    return { EventSubscription: view(rds, rds.subscriptions.beginDeleting(subscription)) };
  },
};
