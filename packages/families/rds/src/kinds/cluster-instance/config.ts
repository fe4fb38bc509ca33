import {
  anyCase,
  byFilter,
  createOnly,
  defineKind,
  inherited,
  nameAsIdentifier,
  versionReached,
} from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import type { ClusterInstanceTypes } from "../../../generated/cluster-instance.types.ts";
import { sameGroup } from "../../database/engine.ts";
import { failedParts } from "../../database/faults.ts";
import { createAsSpelt, steerModify } from "../../database/fields.ts";
import { monitoring, withoutIdleSettings } from "../../database/monitoring.ts";
import { appliesImmediately, convergingWhileSettling } from "../../database/progress.ts";
import { instanceStates } from "../../database/states.ts";
import { steering } from "../../database/steering.ts";
import { sameWindow } from "../../database/windows.ts";
import family from "../../family.ts";
import { awaitingReboot, isWriter, promoteBeforeLastInstance, readAsMember } from "./hooks.ts";

const fromCluster = {
  byPath: { create: inherited },
  update: createOnly,
  lateInit: false,
  frozen: (): string => "an instance takes it from its cluster, so change it there",
} as const;

export default defineKind<ClusterInstanceTypes>(family, "ClusterInstance", {
  externalName: nameAsIdentifier("DBInstanceIdentifier"),
  incarnation: "DbiResourceId",
  sharesWith: ["Instance"],
  timeouts: { create: 90, update: 90, delete: 90 },
  create: { create: { operation: "CreateDBInstance" } },
  read: "DescribeDBInstances",
  bulk: byFilter("db-instance-id"),
  update: "ModifyDBInstance",
  delete: "DeleteDBInstance",
  uses: ["DescribeDBClusters", "PromoteReadReplicaDBCluster", "RebootDBInstance"],
  notFound: ["DBInstanceNotFoundFault"],
  states: instanceStates,
  createdAt: "InstanceCreateTime",
  staleReads: true,
  appliesAtOnce: appliesImmediately,
  fields: {
    arn: { read: "DBInstanceArn" },
    endpoint: { read: "Endpoint.Address" },
    port: { read: "Endpoint.Port" },
    writer: { read: isWriter },
    engineVersionActual: { read: "EngineVersion" },
    clusterIdentifier: { sdk: "DBClusterIdentifier", update: createOnly, same: anyCase },
    instanceClass: { sdk: "DBInstanceClass", pending: true },
    engine: { update: createOnly, same: anyCase },
    engineVersion: { ...fromCluster, same: versionReached },
    preferredBackupWindow: { ...fromCluster, same: sameWindow },
    preferredMaintenanceWindow: { same: sameWindow },
    autoMinorVersionUpgrade: { default: true, lateInit: false },
    availabilityZone: { update: createOnly, lateInit: false },
    customIamInstanceProfile: { update: createOnly },
    promotionTier: { default: 0 },
    publiclyAccessible: { default: false, neededForReady: true },
    caCertIdentifier: { sdk: "CACertificateIdentifier", pending: true, lateInit: false },
    dbSubnetGroupName: { read: "DBSubnetGroup.DBSubnetGroupName", update: createOnly, same: anyCase },
    dbParameterGroupName: { read: "DBParameterGroups.0.DBParameterGroupName", same: sameGroup, lateInit: false },
    // A cluster can set these for all its instances.
    ...mapValues(monitoring, (field) => ({ ...field, lateInit: false })),
    applyImmediately: steering.applyImmediately,
    forceDestroy: { steers: "Whether deleting the last instance of a replica cluster promotes that cluster first." },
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
