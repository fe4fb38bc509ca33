import type { FamilySettings } from "@hawser/binding";

export default {
  name: "mq",
  sdk: { package: "@aws-sdk/client-mq", client: "MqClient" },
  tags: { add: "CreateTags", remove: "DeleteTags" },
} satisfies FamilySettings;
