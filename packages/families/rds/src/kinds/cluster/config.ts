import {
  anyCase,
  byFilter,
  byHook,
  createOnly,
  defineKind,
  exact,
  heldBack,
  inherited,
  nameAsIdentifier,
  rejected,
  resend,
  withoutDefault,
} from "@hawser/binding";
import type { ClusterTypes } from "../../../generated/cluster.types.ts";
import { sameGroup } from "../../database/engine.ts";
import { createAsSpelt, database, source } from "../../database/fields.ts";
import { monitoring } from "../../database/monitoring.ts";
import * as progress from "../../database/progress.ts";
import { asksForProtection } from "../../database/safeguards.ts";
import { clusterStates } from "../../database/states.ts";
import { steering } from "../../database/steering.ts";
import { sameIops, volumeField } from "../../database/storage.ts";
import { sameWindow } from "../../database/windows.ts";
import family from "../../family.ts";
import * as hooks from "./hooks.ts";
import { readWithOptOuts, sameOrOverruled } from "./minor-upgrades.ts";

const fromSource = { snapshot: inherited, pointInTime: inherited };
const notFromS3 = rejected("an import from S3 cannot set it");
const notOnRestore = (why: string): Record<string, ReturnType<typeof rejected>> => ({
  snapshot: rejected(why),
  pointInTime: rejected(why),
  s3: rejected(why),
});

/** A restore refuses monitoring whatever its values, unless it is of a Limitless cluster. */
const unlessLimitless = heldBack<ClusterTypes>((spec) => spec.clusterScalabilityType !== "limitless");
const afterRestore = { snapshot: unlessLimitless, pointInTime: unlessLimitless };
/** Joining a global cluster resets Performance Insights. */
const afterJoining = { fresh: heldBack<ClusterTypes>((spec) => spec.globalClusterIdentifier !== undefined) };
const afterEither = { ...afterRestore, ...afterJoining };

export default defineKind<ClusterTypes>(family, "Cluster", {
  externalName: nameAsIdentifier("DBClusterIdentifier"),
  incarnation: "DbClusterResourceId",
  protectedWhen: asksForProtection,
  holdsData: true,
  timeouts: { create: 120, update: 120, delete: 120 },
  create: {
    fresh: { operation: "CreateDBCluster" },
    snapshot: { operation: "RestoreDBClusterFromSnapshot", when: "snapshotIdentifier", restAfterCreate: true },
    pointInTime: { operation: "RestoreDBClusterToPointInTime", when: "restoreToPointInTime", restAfterCreate: true },
    s3: { operation: "RestoreDBClusterFromS3", when: "s3Import", restAfterCreate: true },
  },
  read: "DescribeDBClusters",
  bulk: byFilter("db-cluster-id"),
  update: "ModifyDBCluster",
  delete: "DeleteDBCluster",
  uses: [
    ...(["DescribeDBClusterSnapshots", "DescribeDBInstances", "DisableHttpEndpoint", "EnableHttpEndpoint"] as const),
    ...(["PromoteReadReplicaDBCluster", "RemoveFromGlobalCluster"] as const),
  ],
  notFound: ["DBClusterNotFoundFault"],
  states: clusterStates,
  createdAt: "ClusterCreateTime",
  staleReads: true,
  appliesAtOnce: progress.appliesImmediately,
  fields: {
    ...database,
    ...steering,
    arn: { read: "DBClusterArn" },
    clusterResourceId: { read: "DbClusterResourceId" },
    iamRoles: { read: "AssociatedRoles.*.RoleArn" },
    clusterMembers: {
      create: byHook,
      read: "DBClusterMembers.*.DBInstanceIdentifier",
      update: createOnly,
      sameList: hooks.amongLive,
      frozen: () => "instances join and leave a cluster through ClusterInstance objects; remove it from the spec",
      lateInit: false,
    },

    engine: { ...database.engine, byPath: { pointInTime: inherited } },
    engineMode: { byPath: { pointInTime: withoutDefault, s3: inherited }, update: createOnly, default: "provisioned" },
    autoMinorVersionUpgrade: { default: true, same: sameOrOverruled, lateInit: false },
    dbClusterParameterGroupName: {
      read: "DBClusterParameterGroup",
      same: sameGroup,
      lateInit: false,
      together: "upgrade",
    },
    dbInstanceParameterGroupName: {
      steers: "The parameter group that the cluster's instances get in a major version upgrade.",
    },
    dbClusterInstanceClass: { remove: "keep" },
    dbSystemId: { byPath: { ...fromSource, s3: notFromS3 }, update: createOnly },
    clusterScalabilityType: {
      byPath: { ...fromSource, s3: notFromS3 },
      update: createOnly,
      same: exact((want: unknown, have: unknown) => want === (have ?? "standard")),
    },
    // AWS does not always report the name that it was given.
    databaseName: {
      byPath: { pointInTime: inherited },
      update: createOnly,
      same: (want, have) => want === (have ?? want),
    },

    masterUsername: { byPath: fromSource, update: createOnly },
    masterPassword: {
      sdk: "MasterUserPassword",
      secret: { publishAs: ["attribute.master_password", "password"], generatedBy: "autoGeneratePassword" },
      together: "password",
    },
    masterPasswordWo: { sdk: "MasterUserPassword", secret: { publishAs: [] }, together: "password" },
    masterPasswordWoVersion: { update: resend, sendWith: ["masterPasswordWo"] },
    manageMasterUserPassword: { ...database.manageMasterUserPassword, sendWith: ["masterPassword"] },
    autoGeneratePassword: {
      steers: "Whether to fill an empty `masterPasswordSecretRef` key with a generated password.",
    },
    domain: { read: "DomainMemberships.0.Domain", sendWith: ["domainIamRoleName"], remove: hooks.leaveDomain },
    domainIamRoleName: { read: "DomainMemberships.0.IAMRoleName", sendWith: ["domain"], remove: hooks.leaveDomain },

    allocatedStorage: { ...volumeField, same: hooks.sameSize, zero: "unset", lateInit: false },
    storageType: { ...volumeField, same: hooks.sameStorageType },
    iops: { ...volumeField, same: sameIops, remove: "keep", lateInit: false },
    storageEncrypted: { byPath: fromSource, update: createOnly },
    backupRetentionPeriod: { ...database.backupRetentionPeriod, zero: "unset" },
    backtrackWindow: { zero: "notOnCreate" },
    preferredBackupWindow: { same: sameWindow },
    preferredMaintenanceWindow: { same: sameWindow },

    availabilityZones: {
      byPath: { pointInTime: inherited },
      update: createOnly,
      sameList: hooks.amongLive,
      zero: "unset",
      lateInit: false,
    },
    dbSubnetGroupName: { read: "DBSubnetGroup", update: createOnly, same: anyCase },
    port: { zero: "unset" },
    caCertificateIdentifier: {
      read: "CertificateDetails.CAIdentifier",
      pending: "PendingModifiedValues.CertificateDetails.CAIdentifier",
      lateInit: false,
    },
    caCertificateValidTill: { read: "CertificateDetails.ValidTill" },

    enabledCloudwatchLogsExports: { ...database.enabledCloudwatchLogsExports, lateInit: false },
    monitoringInterval: { ...monitoring.monitoringInterval, byPath: afterRestore },
    monitoringRoleArn: { ...monitoring.monitoringRoleArn, byPath: afterRestore },
    performanceInsightsEnabled: { ...monitoring.performanceInsightsEnabled, byPath: afterEither },
    performanceInsightsKmsKeyId: { ...monitoring.performanceInsightsKmsKeyId, byPath: afterEither },
    performanceInsightsRetentionPeriod: { ...monitoring.performanceInsightsRetentionPeriod, byPath: afterEither },
    databaseInsightsMode: { ...database.databaseInsightsMode, byPath: afterJoining },

    enableHttpEndpoint: { read: "HttpEndpointEnabled", update: hooks.switchDataApi, zero: "notOnCreate" },
    enableGlobalWriteForwarding: { read: hooks.forwardsGlobalWrites, zero: "notOnCreate" },
    enableLocalWriteForwarding: { read: hooks.forwardsLocalWrites, zero: "notOnCreate" },
    scalingConfiguration: { read: "ScalingConfigurationInfo", remove: "keep" },
    "scalingConfiguration.autoPause": { default: true },
    "scalingConfiguration.minCapacity": { default: 1 },
    "scalingConfiguration.maxCapacity": { default: 16 },
    "scalingConfiguration.secondsBeforeTimeout": { default: 300 },
    "scalingConfiguration.secondsUntilAutoPause": { default: 300 },
    "scalingConfiguration.timeoutAction": { default: "RollbackCapacityChange" },
    // A copy would lack a minimum of 0, since late initialisation drops zero values.
    serverlessv2ScalingConfiguration: { adjust: hooks.pauseOnlyAtZero, remove: "keep", lateInit: false },
    "serverlessv2ScalingConfiguration.secondsUntilAutoPause": { same: hooks.sameWhilePausable },

    globalClusterIdentifier: {
      byPath: notOnRestore("restore the cluster, then name it as a GlobalCluster's sourceDbClusterIdentifier"),
      update: createOnly,
      remove: hooks.leaveGlobalCluster,
      same: anyCase,
      lateInit: false,
    },
    replicationSourceIdentifier: {
      byPath: notOnRestore("a restored cluster cannot be a replica"),
      update: createOnly,
      remove: hooks.promoteReplica,
      same: hooks.sameSource,
      lateInit: false,
    },
    sourceRegion: { steers: "The region of `replicationSourceIdentifier`, whose ARN must agree with it." },
    snapshotIdentifier: source,
    "restoreToPointInTime.sourceClusterIdentifier": { sdk: "SourceDBClusterIdentifier" },
    "restoreToPointInTime.sourceClusterResourceId": { sdk: "SourceDbClusterResourceId" },
  },
  hooks: {
    read: readWithOptOuts,
    state: progress.convergingWhileSettling,
    pendingSecrets: progress.pendingPassword("masterPassword"),
    awaitingReboot: hooks.awaitingReboot,
    notices: hooks.notices,
    connection: hooks.connectionDetails,
    beforeCreate: hooks.prepareCreate,
    create: createAsSpelt,
    beforeUpdate: hooks.prepareModify,
    finishUpdate: progress.waitUntilSettled,
    beforeDelete: hooks.protectData,
    deleteEffects: hooks.deleteEffects,
  },
});
