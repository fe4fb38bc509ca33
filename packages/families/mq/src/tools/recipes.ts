import { alike } from "@hawser/binding";
import type { Draft, KindRecipes, Recipes } from "@hawser/binding";
import { asList, asText } from "@hawser/runtime";

/** The community provider names a broker after its object, and leaves some of the spec out of the create. */
function asCreated(draft: Draft): void {
  const { forProvider, spec } = draft;
  forProvider.brokerName = draft.givenName;
  const users = asList(forProvider.users);
  for (const index of [...users.keys()].slice(1)) {
    draft.lose(
      ["spec", "forProvider", "users", index],
      "the old provider made only the first user, and Hawser would add this one",
    );
  }
  if (users.length > 1) forProvider.users = users.slice(0, 1);
  if (asText(forProvider.engineType)?.toLowerCase() === "rabbitmq" && draft.take("encryptionOptions")) {
    draft.lose(["spec", "forProvider", "encryptionOptions"], "the old provider never sent it for RabbitMQ");
  }
  // It mattered only to the create call.
  draft.take("creatorRequestID");
  if (spec.writeConnectionSecretToRef) {
    const message = "the connection secret no longer has the keys BrokerID, Region, Username and Password";
    draft.note(["spec", "writeConnectionSecretToRef"], message);
  }
}

const community: KindRecipes = {
  Broker: {
    family: "mq",
    kind: "Broker",
    neverUpdated: true,
    prepare: asCreated,
    secretKeys: { BrokerID: null, Region: null, Username: null, Password: "attribute.user.0.password" },
    status: { brokerInstances: "instances" },
    fields: {
      users: "user",
      securityGroupId: "securityGroup",
      "ldapServerMetadata.serviceAccountPassword": {
        lost: "put it in a Secret, and name that in serviceAccountPasswordSecretRef",
      },
    },
  },
  Configuration: { family: "mq", kind: "Configuration" },
  User: {
    family: "mq",
    kind: "User",
    prepare: (draft) => void (draft.forProvider.username = draft.externalName ?? draft.givenName),
  },
};

export const recipes: Recipes = {
  groups: { "mq.aws.crossplane.io": community, "mq.aws.jet.crossplane.io": alike("mq", "Broker", "Configuration") },
  readByKey: ["User"],
};
