import { anyCase, byFilter, kind, ref, settingOf } from "@hawser/binding";
import type { InstanceStateTypes } from "../../../generated/instance-state.types.ts";
import * as hooks from "./hooks.ts";

export default kind<InstanceStateTypes>("InstanceState", {
  terraform: "aws_rds_instance_state",
  extraFields: { id: { type: "string", statusOnly: true } },
  externalName: settingOf("identifier"),
  timeouts: { create: 30, update: 30 },
  create: "StopDBInstance",
  read: "DescribeDBInstances",
  item: "DBInstances.0",
  bulk: byFilter("db-instance-id"),
  uses: ["StartDBInstance"],
  notFound: ["DBInstanceNotFoundFault"],
  states: { member: "DBInstanceStatus", ready: hooks.AT_REST },
  references: { identifier: ref("Instance", { from: "spec.forProvider.identifier" }) },
  createdByHook: ["state"],
  // AWS starts an instance that has been stopped for a week.
  changesByItself: ["state"],
  fields: {
    identifier: { sdk: "DBInstanceIdentifier", same: anyCase },
    state: { read: "DBInstanceStatus", update: hooks.startOrStop },
  },
  hooks: { create: hooks.switchUnlessThere },
});
