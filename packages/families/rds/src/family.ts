import type { FamilySettings } from "@hawser/binding";

export default {
  name: "rds",
  sdk: { package: "@aws-sdk/client-rds", client: "RDSClient" },
  tags: { add: "AddTagsToResource", remove: "RemoveTagsFromResource", list: "ListTagsForResource" },
  namesIgnoreCase: true,
} satisfies FamilySettings;
