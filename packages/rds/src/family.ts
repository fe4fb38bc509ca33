import type { FamilyConfig } from "@hawser/binding";
import instance from "./instance/config.ts";
import subnetGroup from "./subnet-group/config.ts";

export default {
  name: "rds",
  sdk: { package: "@aws-sdk/client-rds", client: "RDSClient" },
  tags: { add: "AddTagsToResource", remove: "RemoveTagsFromResource", list: "ListTagsForResource" },
  kinds: [instance, subnetGroup],
} satisfies FamilyConfig;
