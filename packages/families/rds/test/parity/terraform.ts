import type { TerraformFacts } from "@hawser/testkit";
import { variants } from "./variants.ts";

export default {
  variants,
  accepted: {
    backupTarget: ["region", "outposts"],
    customIamInstanceProfile: ["AWSRDSCustomOne", "AWSRDSCustomTwo"],
    domainDnsIps: [
      ["10.0.0.1", "10.0.0.2"],
      ["10.0.0.3", "10.0.0.4"],
    ],
    enabledCloudwatchLogsExports: [["error"], ["audit"]],
    engineLifecycleSupport: ["open-source-rds-extended-support-disabled", "open-source-rds-extended-support"],
    networkType: ["DUAL", "IPV4"],
    preferredBackupWindow: ["01:00-02:00", "02:00-03:00"],
    sessionPinningFilters: [["EXCLUDE_VARIABLE_SETS"], []],
  },
  // Terraform takes these beside no password, not even at zero.
  neverZero: /manageMasterUserPassword|WoVersion/,
  // AWS refuses this delete, which Terraform then repeats for half an hour.
  endless: ["GlobalCluster forceDestroy second"],
  externalNames: {
    InstanceState: "identifier",
    // Upstream reads the two halves of this kind's id in the wrong order.
    ProxyEndpoint: "db_proxy_name",
  },
  neverLateInitialised: {
    Cluster: ["enabledCloudwatchLogsExports"],
    ClusterInstance: ["engineVersion", "dbParameterGroupName", "preferredBackupWindow"],
    Instance: ["dbName", "availabilityZone"],
  },
  generatedIds: /^(HostedZoneId|(Dbi|DbCluster|GlobalCluster|DBClusterEndpoint)Resource(Id|Identifier))$/,
  idsInText: /(?<=:)(ab|prx|prx-tg|prx-endpoint)-[0-9a-f]{17,}/g,
} satisfies TerraformFacts;
