import { anyCase, arnOf, byFilter, kind, nameAsIdentifier, ref, versionReached } from "@hawser/binding";
import type { ClusterInstanceTypes } from "../../../generated/cluster-instance.types.ts";
import { sameGroup } from "../../database/engine.ts";
import { failedParts } from "../../database/faults.ts";
import { createAsSpelt, steerModify } from "../../database/fields.ts";
import { monitoring, withoutIdleSettings } from "../../database/monitoring.ts";
import { appliesImmediately, convergingWhileSettling } from "../../database/progress.ts";
import { instanceStates } from "../../database/states.ts";
import { steering } from "../../database/steering.ts";
import { sameWindow } from "../../database/windows.ts";
import { awaitingReboot, isWriter, promoteBeforeLastInstance, readAsMember } from "./hooks.ts";

type Path = ClusterInstanceTypes["path"];

const FROM_CLUSTER: Path[] = ["engineVersion", "preferredBackupWindow"];
const setOnCluster = (): string => "an instance takes it from its cluster, so change it there";

export default kind<ClusterInstanceTypes>("ClusterInstance", {
  terraform: "aws_rds_cluster_instance",
  omit: ["identifier", "identifierPrefix"],
  externalName: nameAsIdentifier("DBInstanceIdentifier"),
  incarnation: "DbiResourceId",
  sharesWith: ["Instance"],
  timeouts: { create: 90, update: 90, delete: 90 },
  create: { create: { operation: "CreateDBInstance", inherits: FROM_CLUSTER } },
  read: "DescribeDBInstances",
  bulk: byFilter("db-instance-id"),
  update: "ModifyDBInstance",
  delete: "DeleteDBInstance",
  uses: ["DescribeDBClusters", "PromoteReadReplicaDBCluster", "RebootDBInstance"],
  notFound: ["DBInstanceNotFoundFault"],
  states: instanceStates,
  createdAt: "InstanceCreateTime",
  references: {
    clusterIdentifier: ref("Cluster", { from: "status.atProvider.id" }),
    dbParameterGroupName: ref("ParameterGroup"),
    dbSubnetGroupName: ref("SubnetGroup"),
    monitoringRoleArn: arnOf("iam/Role"),
    performanceInsightsKmsKeyId: ref("kms/Key"),
  },
  createOnly: [
    ...FROM_CLUSTER,
    ...(["availabilityZone", "clusterIdentifier", "customIamInstanceProfile", "dbSubnetGroupName", "engine"] as const),
  ],
  changesByItself: [
    ...FROM_CLUSTER,
    ...(["autoMinorVersionUpgrade", "availabilityZone", "caCertIdentifier", "dbParameterGroupName"] as const),
    // A cluster can set these for all its instances.
    ...(Object.keys(monitoring) as Path[]),
  ],
  neededForReady: ["publiclyAccessible"],
  staleReads: true,
  appliesAtOnce: appliesImmediately,
  steering: {
    applyImmediately: steering.applyImmediately,
    forceDestroy: "Whether deleting the last instance of a replica cluster promotes that cluster first.",
  },
  fields: {
    arn: { read: "DBInstanceArn" },
    endpoint: { read: "Endpoint.Address" },
    port: { read: "Endpoint.Port" },
    writer: { read: isWriter },
    engineVersionActual: { read: "EngineVersion" },
    clusterIdentifier: { sdk: "DBClusterIdentifier", same: anyCase },
    instanceClass: { sdk: "DBInstanceClass", pending: "PendingModifiedValues.DBInstanceClass" },
    engine: { same: anyCase },
    engineVersion: { same: versionReached, frozen: setOnCluster },
    preferredBackupWindow: { same: sameWindow, frozen: setOnCluster },
    preferredMaintenanceWindow: { same: sameWindow },
    autoMinorVersionUpgrade: { default: true },
    promotionTier: { default: 0 },
    publiclyAccessible: { default: false },
    caCertIdentifier: { sdk: "CACertificateIdentifier", pending: "PendingModifiedValues.CACertificateIdentifier" },
    dbSubnetGroupName: { read: "DBSubnetGroup.DBSubnetGroupName", same: anyCase },
    dbParameterGroupName: { read: "DBParameterGroups.0.DBParameterGroupName", same: sameGroup },
    ...monitoring,
  },
  hooks: {
    read: readAsMember,
    state: convergingWhileSettling,
    awaitingReboot,
    reboot: ({ call, resource: { DBInstanceIdentifier } }) => call("RebootDBInstance", { DBInstanceIdentifier }),
    notices: failedParts,
    beforeCreate: withoutIdleSettings,
    create: createAsSpelt,
    beforeUpdate: steerModify,
    beforeDelete: promoteBeforeLastInstance,
    deleteEffects: ({ resource }) => ({ dataStaysIn: { kind: "Cluster", name: resource.DBClusterIdentifier ?? "" } }),
  },
});
