import { defineKind } from "@hawser/binding";
import type { ReplicationConfigurationTypes as Types } from "../../../generated/replication-configuration.types.ts";
import family from "../../family.ts";
import { settingOfRegistry } from "../../registry.ts";
import { hasRules, keepDeleteReplication } from "./rules.ts";

export default defineKind<Types>(family, "ReplicationConfiguration", {
  externalName: settingOfRegistry,
  create: "PutReplicationConfiguration",
  read: "DescribeRegistry",
  item: ".",
  update: "PutReplicationConfiguration",
  delete: "PutReplicationConfiguration",
  deleteWith: { replicationConfiguration: { rules: [] } },
  fields: {
    replicationConfiguration: { default: { rule: [] } },
    "replicationConfiguration.rule": { sdk: "rules" },
    "replicationConfiguration.rule.destination": { sdk: "destinations" },
    "replicationConfiguration.rule.repositoryFilter": { sdk: "repositoryFilters", zero: "unset" },
  },
  hooks: { isSet: hasRules, beforeUpdate: keepDeleteReplication },
});
