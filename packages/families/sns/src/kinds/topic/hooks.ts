import type { Context, ResourceContext, Sides } from "@hawser/binding";
import { type DeleteEffects, isPaused, type ManagedObject, peerRecord, Refusal } from "@hawser/runtime";
import type { TopicTypes as Types } from "../../../generated/topic.types.ts";
import { isOff } from "../../documents.ts";

type Topic = Types["resource"] & { policyHolder?: string | undefined };

/** A TopicPolicy's id is its topic's ARN, and it has one only once it has written or adopted the policy. */
const topicOf = (policy: ManagedObject): string | undefined => peerRecord(policy)?.id;

function keepsPolicy(policy: ManagedObject): boolean {
  const mayUpdate = (policy.spec.managementPolicies ?? ["*"]).some((action) => action === "*" || action === "Update");
  return mayUpdate && !isPaused(policy) && policy.metadata.deletionTimestamp === undefined;
}

export async function readWithPolicyHolder(
  { peers, spec }: Context<Types>,
  arn: string,
  standard: () => Promise<Topic | undefined>,
): Promise<Topic | undefined> {
  const topic = await standard();
  if (!topic || spec.policy === undefined) return topic;
  const holder = (await peers("TopicPolicy", { index: topicOf, key: arn })).find(keepsPolicy);
  return { ...topic, policyHolder: holder?.metadata.name };
}

/** Two objects would overwrite each other's policy at every poll, so the Topic gives way. */
export function whyPolicyIsLeft({ resource }: Sides<Types>): string | undefined {
  const { policyHolder }: Topic = resource;
  return policyHolder && `TopicPolicy ${policyHolder} sets this topic's policy. Keep only one of the two`;
}

/** These follow the create, so SNS would refuse them only once the wrong type of topic had been made. */
export function refuseFifoSettings(spec: Types["parameters"]): Types["parameters"] {
  const { archivePolicy, contentBasedDeduplication, fifoThroughputScope } = spec;
  const settings = { archivePolicy: !isOff(archivePolicy), contentBasedDeduplication, fifoThroughputScope };
  const [name] = Object.entries(settings).find(([, value]) => value) ?? [];
  if (name !== undefined && !spec.fifoTopic) throw new Refusal(`${name} needs fifoTopic: true`);
  return spec;
}

export function deleteEffects({ resource: { Attributes = {} } }: ResourceContext<Types>): DeleteEffects {
  const message = 'SNS deletes no topic that has an archive. First set archivePolicy to "{}", which empties it';
  return {
    remarks: Number(Attributes.SubscriptionsConfirmed) > 0 ? ["its subscriptions end with it, whoever made them"] : [],
    obstacle: isOff(Attributes.ArchivePolicy) ? undefined : { message },
  };
}
