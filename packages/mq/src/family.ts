import type { FamilyConfig } from "@hawser/binding";
import broker from "./broker/config.ts";

export default {
  name: "mq",
  sdk: { package: "@aws-sdk/client-mq", client: "MqClient" },
  tags: { add: "CreateTags", remove: "DeleteTags" },
  kinds: [broker],
} satisfies FamilyConfig;
