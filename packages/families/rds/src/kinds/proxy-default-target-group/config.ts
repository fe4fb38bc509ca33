import { kind, ref, settingOf } from "@hawser/binding";
import type { ProxyDefaultTargetGroupTypes } from "../../../generated/proxy-default-target-group.types.ts";
import { clearDroppedSettings, completeRequest, DEFAULT_GROUP } from "./hooks.ts";

export default kind<ProxyDefaultTargetGroupTypes>("ProxyDefaultTargetGroup", {
  terraform: "aws_db_proxy_default_target_group",
  versions: ["v1beta1", "v1beta2"],
  externalName: settingOf("dbProxyName"),
  timeouts: { create: 30, update: 30 },
  create: "ModifyDBProxyTargetGroup",
  read: "DescribeDBProxyTargetGroups",
  readWith: DEFAULT_GROUP,
  item: "TargetGroups.0",
  update: "ModifyDBProxyTargetGroup",
  notFound: ["DBProxyNotFoundFault", "DBProxyTargetGroupNotFoundFault"],
  states: { member: "Status", ready: ["available"], creating: ["creating"], deleting: ["deleting"] },
  references: { dbProxyName: ref("Proxy") },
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
      completeRequest(context);
      return standard();
    },
    beforeUpdate: completeRequest,
  },
});
