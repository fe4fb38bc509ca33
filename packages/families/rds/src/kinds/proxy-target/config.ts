import { anyCase, defineKind, templatedIdentifier } from "@hawser/binding";
import type { ProxyTargetTypes } from "../../../generated/proxy-target.types.ts";
import family from "../../family.ts";
import { isTarget, needsOneDatabase, targetName } from "./hooks.ts";

export default defineKind<ProxyTargetTypes>(family, "ProxyTarget", {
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
  fields: {
    dbClusterIdentifier: { sdk: "DBClusterIdentifiers", default: "", same: anyCase },
    dbInstanceIdentifier: { sdk: "DBInstanceIdentifiers", default: "", same: anyCase },
  },
  hooks: { isItem: isTarget, beforeCreate: needsOneDatabase },
});
