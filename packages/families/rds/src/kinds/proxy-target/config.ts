import { anyCase, kind, ref, templatedIdentifier } from "@hawser/binding";
import type { ProxyTargetTypes } from "../../../generated/proxy-target.types.ts";
import { isTarget, needsOneDatabase, targetName } from "./hooks.ts";

export default kind<ProxyTargetTypes>("ProxyTarget", {
  terraform: "aws_db_proxy_target",
  externalName: templatedIdentifier({
    ...targetName,
    within: ["dbProxyName", "targetGroupName", "dbInstanceIdentifier", "dbClusterIdentifier"],
  }),
  timeouts: { create: 5 },
  create: "RegisterDBProxyTargets",
  read: "DescribeDBProxyTargets",
  item: "Targets.0",
  delete: "DeregisterDBProxyTargets",
  notFound: ["DBProxyNotFoundFault", "DBProxyTargetGroupNotFoundFault", "DBProxyTargetNotFoundFault"],
  references: {
    dbInstanceIdentifier: ref("Instance", { from: "spec.forProvider.identifier" }),
    dbProxyName: ref("Proxy"),
  },
  fields: {
    dbClusterIdentifier: { sdk: "DBClusterIdentifiers", default: "", same: anyCase },
    dbInstanceIdentifier: { sdk: "DBInstanceIdentifiers", default: "", same: anyCase },
  },
  hooks: { isItem: isTarget, beforeCreate: needsOneDatabase },
});
