import type { FamilySettings } from "@hawser/binding";

export default {
  name: "ecs",
  sdk: { package: "@aws-sdk/client-ecs", client: "ECSClient" },
  tags: { add: "TagResource", remove: "UntagResource" },
} satisfies FamilySettings;
