import { defineKind, samePolicy, settingOf } from "@hawser/binding";
import type { TopicPolicyTypes } from "../../../generated/topic-policy.types.ts";
import { defaultPolicyOf } from "../../default-policy.ts";
import family from "../../family.ts";

export default defineKind<TopicPolicyTypes>(family, "TopicPolicy", {
  externalName: settingOf("arn"),
  create: "SetTopicAttributes",
  createWith: { AttributeName: "Policy" },
  read: "GetTopicAttributes",
  update: "SetTopicAttributes",
  updateWith: { AttributeName: "Policy" },
  delete: "SetTopicAttributes",
  deleteWith: { AttributeName: "Policy" },
  fields: {
    arn: { sdk: "TopicArn" },
    owner: { read: "Attributes.Owner" },
    policy: { sdk: "AttributeValue", read: "Attributes.Policy", same: samePolicy, neededForReady: true },
  },
  hooks: {
    // A topic cannot be without a policy.
    beforeDelete: ({ resource }) => ({ AttributeValue: defaultPolicyOf(resource) }),
    deleteEffects: () => ({ remarks: ["the topic gets the default policy back, which lets in its own account alone"] }),
  },
});
