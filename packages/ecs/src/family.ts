import type { FamilyConfig } from "@hawser/binding";
import cluster from "./cluster/config.ts";
import service from "./service/config.ts";
import taskDefinition from "./task-definition/config.ts";

export default {
  name: "ecs",
  sdk: { package: "@aws-sdk/client-ecs", client: "ECSClient" },
  tags: { add: "TagResource", remove: "UntagResource" },
  kinds: [cluster, service, taskDefinition],
} satisfies FamilyConfig;
