import {
  anyCase,
  arnOf,
  byFilter,
  exact,
  kind,
  nameAsIdentifier,
  ref,
  sameKmsKey,
  versionReached,
} from "@hawser/binding";
import type { ClusterParameters, ClusterTypes } from "../../../generated/cluster.types.ts";
import { sameGroup } from "../../database/engine.ts";
import * as shared from "../../database/fields.ts";
import { INSIGHTS, monitoring } from "../../database/monitoring.ts";
import * as progress from "../../database/progress.ts";
import { asksForProtection, PROTECTIVE } from "../../database/safeguards.ts";
import { clusterStates } from "../../database/states.ts";
import { steering } from "../../database/steering.ts";
import { sameIops, sendStorageTogether } from "../../database/storage.ts";
import { sameWindow } from "../../database/windows.ts";
import * as hooks from "./hooks.ts";
import { readWithOptOuts, sameOrOverruled } from "./minor-upgrades.ts";

type Path = ClusterTypes["path"];

const FROM_SOURCE: Path[] = ["clusterScalabilityType", "dbSystemId", "masterUsername", "storageEncrypted"];
const SOURCES: Path[] = ["restoreToPointInTime", "s3Import", "snapshotIdentifier"];
const NOT_FROM_S3 = "an import from S3 cannot set it";
const STANDS_ALONE = {
  globalClusterIdentifier: "restore the cluster, then name it as a GlobalCluster's sourceDbClusterIdentifier",
  replicationSourceIdentifier: "a restored cluster cannot be a replica",
};

type Condition = (spec: ClusterParameters) => boolean;
const heldWhen = (fields: Path[], condition: Condition): Partial<Record<Path, Condition>> =>
  Object.fromEntries(fields.map((field) => [field, condition]));

/** A restore refuses these whatever their values, unless it is of a Limitless cluster. */
const MONITORING = heldWhen(Object.keys(monitoring) as Path[], (spec) => spec.clusterScalabilityType !== "limitless");
/** Joining a global cluster resets these. */
const INSIGHTS_OF_A_MEMBER = heldWhen(
  [...INSIGHTS, "databaseInsightsMode"],
  (spec) => spec.globalClusterIdentifier !== undefined,
);

export default kind<ClusterTypes>("Cluster", {
  terraform: "aws_rds_cluster",
  versions: ["v1beta1", "v1beta2"],
  omit: ["clusterIdentifier", "clusterIdentifierPrefix"],
  extraFields: {
    autoGeneratePassword: { type: "boolean", specOnly: true },
    autoMinorVersionUpgrade: { type: "boolean" },
  },
  statusOnly: ["iamRoles"],
  externalName: nameAsIdentifier("DBClusterIdentifier"),
  incarnation: "DbClusterResourceId",
  protectedWhen: asksForProtection,
  holdsData: true,
  timeouts: { create: 120, update: 120, delete: 120 },
  create: {
    fresh: { operation: "CreateDBCluster", holdsBack: INSIGHTS_OF_A_MEMBER },
    snapshot: {
      operation: "RestoreDBClusterFromSnapshot",
      when: "snapshotIdentifier",
      restAfterCreate: true,
      inherits: FROM_SOURCE,
      holdsBack: MONITORING,
      rejects: STANDS_ALONE,
    },
    pointInTime: {
      operation: "RestoreDBClusterToPointInTime",
      when: "restoreToPointInTime",
      restAfterCreate: true,
      inherits: [...FROM_SOURCE, "availabilityZones", "databaseName", "engine"],
      withoutDefaults: ["engineMode"],
      holdsBack: MONITORING,
      rejects: STANDS_ALONE,
    },
    s3: {
      operation: "RestoreDBClusterFromS3",
      when: "s3Import",
      restAfterCreate: true,
      inherits: ["engineMode"],
      rejects: { ...STANDS_ALONE, clusterScalabilityType: NOT_FROM_S3, dbSystemId: NOT_FROM_S3 },
    },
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
  references: {
    dbClusterParameterGroupName: ref("ClusterParameterGroup"),
    dbInstanceParameterGroupName: ref("ParameterGroup"),
    dbSubnetGroupName: ref("SubnetGroup"),
    kmsKeyId: arnOf("kms/Key"),
    masterUserSecretKmsKeyId: ref("kms/Key", { from: "status.atProvider.keyId" }),
    monitoringRoleArn: arnOf("iam/Role"),
    performanceInsightsKmsKeyId: ref("kms/Key"),
    "restoreToPointInTime.sourceClusterIdentifier": ref("Cluster"),
    "s3Import.bucketName": ref("s3/Bucket"),
    vpcSecurityGroupIds: ref("ec2/SecurityGroup", { named: "vpcSecurityGroupId" }),
  },
  createOnly: [
    ...FROM_SOURCE,
    ...SOURCES,
    ...(["availabilityZones", "clusterMembers", "databaseName", "dbSubnetGroupName", "engine", "engineMode"] as const),
    ...(["globalClusterIdentifier", "kmsKeyId", "replicationSourceIdentifier"] as const),
  ],
  writeOnly: SOURCES,
  createdByHook: ["clusterMembers"],
  triggers: ["masterPasswordWoVersion"],
  changesByItself: [
    ...(["allocatedStorage", "availabilityZones", "caCertificateIdentifier", "clusterMembers", "iops"] as const),
    ...(["dbClusterParameterGroupName", "enabledCloudwatchLogsExports", "engineVersion"] as const),
    ...(["autoMinorVersionUpgrade", "globalClusterIdentifier", "replicationSourceIdentifier"] as const),
  ],
  together: [
    ["allocatedStorage", "iops", "storageType"],
    ["dbClusterParameterGroupName", "engineVersion"],
    ["manageMasterUserPassword", "masterPassword", "masterPasswordWo"],
  ],
  neededForReady: PROTECTIVE,
  staleReads: true,
  appliesAtOnce: progress.appliesImmediately,
  steering: {
    ...steering,
    autoGeneratePassword: "Whether to fill an empty `masterPasswordSecretRef` key with a generated password.",
    dbInstanceParameterGroupName: "The parameter group that the cluster's instances get in a major version upgrade.",
    sourceRegion: "The region of `replicationSourceIdentifier`, whose ARN must agree with it.",
  },
  fields: {
    arn: { read: "DBClusterArn" },
    clusterResourceId: { read: "DbClusterResourceId" },
    engineVersionActual: { read: "EngineVersion" },
    iamRoles: { read: "AssociatedRoles.*.RoleArn" },
    clusterMembers: {
      read: "DBClusterMembers.*.DBInstanceIdentifier",
      sameList: hooks.amongLive,
      frozen: () => "instances join and leave a cluster through ClusterInstance objects; remove it from the spec",
    },
    availabilityZones: { sameList: hooks.amongLive, zero: "unset" },
    engine: { same: anyCase },
    engineMode: { default: "provisioned" },
    engineVersion: { same: versionReached, pending: "PendingModifiedValues.EngineVersion" },
    autoMinorVersionUpgrade: { default: true, same: sameOrOverruled },
    clusterScalabilityType: { same: exact((want: unknown, have: unknown) => want === (have ?? "standard")) },
    // AWS does not always report the name that it was given.
    databaseName: { same: (want, have) => want === (have ?? want) },
    masterPassword: {
      sdk: "MasterUserPassword",
      secret: { publishAs: ["attribute.master_password", "password"], generatedBy: "autoGeneratePassword" },
    },
    masterPasswordWo: { sdk: "MasterUserPassword", secret: { publishAs: [] } },
    masterPasswordWoVersion: { sendWith: ["masterPasswordWo"] },
    manageMasterUserPassword: { read: shared.hasManagedPassword, sendWith: ["masterPassword"], zero: "notOnCreate" },
    masterUserSecretKmsKeyId: {
      read: "MasterUserSecret.KmsKeyId",
      same: sameKmsKey,
      sendWith: ["manageMasterUserPassword"],
      lateInitWhen: () => false,
    },
    deletionProtection: { remove: "keep" },
    dbClusterInstanceClass: { remove: "keep" },
    allocatedStorage: {
      same: hooks.sameSize,
      pending: "PendingModifiedValues.AllocatedStorage",
      adjust: sendStorageTogether,
      zero: "unset",
    },
    storageType: {
      same: hooks.sameStorageType,
      pending: "PendingModifiedValues.StorageType",
      adjust: sendStorageTogether,
    },
    iops: { same: sameIops, pending: "PendingModifiedValues.Iops", adjust: sendStorageTogether, remove: "keep" },
    kmsKeyId: { same: sameKmsKey },
    backupRetentionPeriod: {
      pending: "PendingModifiedValues.BackupRetentionPeriod",
      copyGivesWay: true,
      zero: "unset",
    },
    preferredBackupWindow: { same: sameWindow },
    preferredMaintenanceWindow: { same: sameWindow },
    networkType: { same: anyCase },
    caCertificateIdentifier: {
      read: "CertificateDetails.CAIdentifier",
      pending: "PendingModifiedValues.CertificateDetails.CAIdentifier",
    },
    caCertificateValidTill: { read: "CertificateDetails.ValidTill" },
    iamDatabaseAuthenticationEnabled: shared.iamAuthentication,
    dbSubnetGroupName: { read: "DBSubnetGroup", same: anyCase },
    dbClusterParameterGroupName: { read: "DBClusterParameterGroup", same: sameGroup },
    vpcSecurityGroupIds: { read: shared.requestedSecurityGroups, zero: "unset" },
    enabledCloudwatchLogsExports: shared.logExports,
    ...monitoring,
    databaseInsightsMode: { sendWith: INSIGHTS },
    domain: { read: "DomainMemberships.0.Domain", sendWith: ["domainIamRoleName"], remove: hooks.leaveDomain },
    domainIamRoleName: { read: "DomainMemberships.0.IAMRoleName", sendWith: ["domain"], remove: hooks.leaveDomain },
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
    serverlessv2ScalingConfiguration: { adjust: hooks.pauseOnlyAtZero, remove: "keep", lateInitWhen: () => false },
    "serverlessv2ScalingConfiguration.secondsUntilAutoPause": { same: hooks.sameWhilePausable },
    globalClusterIdentifier: { same: anyCase, remove: hooks.leaveGlobalCluster },
    replicationSourceIdentifier: { same: hooks.sameSource, remove: hooks.promoteReplica },
    restoreToPointInTime: { create: "." },
    "restoreToPointInTime.sourceClusterIdentifier": { sdk: "SourceDBClusterIdentifier" },
    "restoreToPointInTime.sourceClusterResourceId": { sdk: "SourceDbClusterResourceId" },
    ...shared.s3Import,
    port: { zero: "unset" },
    backtrackWindow: { zero: "notOnCreate" },
    "restoreToPointInTime.useLatestRestorableTime": { zero: "notOnCreate" },
  },
  hooks: {
    read: readWithOptOuts,
    state: progress.convergingWhileSettling,
    pendingSecrets: progress.pendingPassword("masterPassword"),
    awaitingReboot: hooks.awaitingReboot,
    notices: hooks.notices,
    connection: hooks.connectionDetails,
    beforeCreate: hooks.prepareCreate,
    create: shared.createAsSpelt,
    beforeUpdate: hooks.prepareModify,
    finishUpdate: progress.waitUntilSettled,
    beforeDelete: hooks.protectData,
    deleteEffects: hooks.deleteEffects,
  },
});
