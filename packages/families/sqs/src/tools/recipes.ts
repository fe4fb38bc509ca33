import type { Draft, Recipes } from "@hawser/binding";
import { asFields, isFields } from "@hawser/runtime";

/** The community provider's external name is the queue's name, which a Queue takes in place of its URL too. */
function prepare(draft: Draft): void {
  const { forProvider } = draft;
  forProvider.name = draft.externalName ?? draft.givenName;
  if (isFields(forProvider.policy)) forProvider.policy = JSON.stringify(forProvider.policy);
  const redrive = draft.take("redrivePolicy");
  const { deadLetterTargetArn, maxReceiveCount } = asFields(redrive);
  if (deadLetterTargetArn) forProvider.redrivePolicy = JSON.stringify({ deadLetterTargetArn, maxReceiveCount });
  else if (redrive)
    draft.lose(["spec", "forProvider", "redrivePolicy"], "write it as JSON, with the dead-letter queue's ARN");
  if (draft.spec.writeConnectionSecretToRef)
    draft.note(["spec", "writeConnectionSecretToRef"], "the connection secret's key endpoint is now url");
}

export const recipes: Recipes = {
  groups: {
    "sqs.aws.crossplane.io": {
      Queue: {
        family: "sqs",
        kind: "Queue",
        prepare,
        secretKeys: { endpoint: "url" },
        oldExternalName: "name",
        fields: {
          maximumMessageSize: "maxMessageSize",
          messageRetentionPeriod: "messageRetentionSeconds",
          sseEnabled: "sqsManagedSseEnabled",
          visibilityTimeout: "visibilityTimeoutSeconds",
        },
      },
    },
  },
  readByKey: ["Queue"],
};
