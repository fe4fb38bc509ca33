import { defineKind, settingOf } from "@hawser/binding";
import type { ProxyDefaultTargetGroupTypes } from "../../../generated/proxy-default-target-group.types.ts";
import family from "../../family.ts";
import { clearDroppedSettings, fitIdleShare } from "./hooks.ts";

const DEFAULT_GROUP = { TargetGroupName: "default" };

export default defineKind<ProxyDefaultTargetGroupTypes>(family, "ProxyDefaultTargetGroup", {
  externalName: settingOf("dbProxyName"),
  timeouts: { create: 30, update: 30 },
  create: "ModifyDBProxyTargetGroup",
  createWith: DEFAULT_GROUP,
  read: "DescribeDBProxyTargetGroups",
  readWith: DEFAULT_GROUP,
  item: "TargetGroups.0",
  update: "ModifyDBProxyTargetGroup",
  updateWith: DEFAULT_GROUP,
  notFound: ["DBProxyNotFoundFault", "DBProxyTargetGroupNotFoundFault"],
  states: { member: "Status", ready: ["available"], creating: ["creating"], deleting: ["deleting"] },
  fields: {
    arn: { read: "TargetGroupArn" },
    name: { read: "TargetGroupName" },
    connectionPoolConfig: { adjust: clearDroppedSettings, remove: "keep" },
    "connectionPoolConfig.connectionBorrowTimeout": { default: 120 },
    "connectionPoolConfig.maxConnectionsPercent": { default: 100 },
    "connectionPoolConfig.maxIdleConnectionsPercent": { default: 50 },
  },
  hooks: {
    create: (context, standard) => {
      fitIdleShare(context);
      return standard();
    },
    beforeUpdate: fitIdleShare,
  },
});
