import { anyCase, byFilter, byHook, defineKind, settingOf } from "@hawser/binding";
import type { InstanceStateTypes } from "../../../generated/instance-state.types.ts";
import family from "../../family.ts";
import * as hooks from "./hooks.ts";

export default defineKind<InstanceStateTypes>(family, "InstanceState", {
  externalName: settingOf("identifier"),
  timeouts: { create: 30, update: 30 },
  create: "StopDBInstance",
  read: "DescribeDBInstances",
  item: "DBInstances.0",
  bulk: byFilter("db-instance-id"),
  uses: ["StartDBInstance"],
  notFound: ["DBInstanceNotFoundFault"],
  states: { member: "DBInstanceStatus", ready: hooks.AT_REST },
  fields: {
    identifier: { sdk: "DBInstanceIdentifier", same: anyCase },
    // AWS starts an instance that has been stopped for a week.
    state: { create: byHook, read: "DBInstanceStatus", update: hooks.startOrStop, lateInit: false },
  },
  hooks: { create: hooks.switchUnlessThere },
});
