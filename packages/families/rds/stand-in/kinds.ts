import type { Kind } from "./store.ts";

function kind(arnType: string, noun: string, irregular: Partial<Kind> = {}): Kind {
  const faults = {
    missing: `${noun}NotFoundFault`,
    taken: `${noun}AlreadyExistsFault`,
    busy: `Invalid${noun}StateFault`,
  };
  return { arnType, ...faults, ...irregular };
}

/** How each stored kind spells its ARNs and faults. */
export const kinds = {
  cluster: kind("cluster", "DBCluster"),
  clusterEndpoint: kind("cluster-endpoint", "DBClusterEndpoint"),
  clusterParameterGroup: kind("cluster-pg", "DBParameterGroup"),
  clusterRole: kind("cluster-role", "DBClusterRole", { busy: "InvalidDBClusterStateFault" }),
  clusterSnapshot: kind("cluster-snapshot", "DBClusterSnapshot"),
  deployment: kind("deployment", "BlueGreenDeployment"),
  globalCluster: kind("global-cluster", "GlobalCluster"),
  instanceRole: kind("db-role", "DBInstanceRole", { busy: "InvalidDBInstanceStateFault" }),
  optionGroup: kind("og", "OptionGroup"),
  parameterGroup: kind("pg", "DBParameterGroup"),
  proxy: kind("db-proxy", "DBProxy"),
  proxyEndpoint: kind("db-proxy-endpoint", "DBProxyEndpoint"),
  proxyTarget: kind("target", "DBProxyTarget", { taken: "DBProxyTargetAlreadyRegisteredFault" }),
  replicatedBackup: kind("auto-backup", "DBInstanceAutomatedBackup"),
  snapshot: kind("snapshot", "DBSnapshot"),
  subscription: kind("es", "Subscription", {
    taken: "SubscriptionAlreadyExistFault",
    busy: "InvalidEventSubscriptionStateFault",
  }),
};
