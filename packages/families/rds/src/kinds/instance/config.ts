import {
  anyCase,
  arnOf,
  byFilter,
  identifierFromProvider,
  kind,
  ref,
  sameKmsKey,
  versionReached,
} from "@hawser/binding";
import type { InstanceTypes } from "../../../generated/instance.types.ts";
import { sameGroup } from "../../database/engine.ts";
import * as shared from "../../database/fields.ts";
import { INSIGHTS, monitoring } from "../../database/monitoring.ts";
import * as progress from "../../database/progress.ts";
import { asksForProtection, cautionOfNoBackups, PROTECTIVE } from "../../database/safeguards.ts";
import { instanceStates } from "../../database/states.ts";
import { steering } from "../../database/steering.ts";
import * as storage from "../../database/storage.ts";
import { sameWindow } from "../../database/windows.ts";
import { DEPLOYED, modifyOrDeploy } from "./blue-green.ts";
import { clearAway, isTidy } from "./deployments.ts";
import { deleteEffects, protectData } from "./deletion.ts";
import { directoryFields } from "./directory.ts";
import * as hooks from "./hooks.ts";
import { HELD_BACK } from "./sources.ts";

type Path = InstanceTypes["path"];

const FROM_SOURCE: Path[] = ["characterSetName", "ncharCharacterSetName", "storageEncrypted", "timezone", "username"];
const ONLY_FOR_REPLICAS = { upgradeStorageConfig: "it applies only to read replicas" };
const NOT_FROM_S3 = "an import from S3 cannot set it";
const TOGETHER: Path[][] = [
  ["allocatedStorage", "iops", "maxAllocatedStorage", "storageThroughput", "storageType"],
  ["engineVersion", "optionGroupName", "parameterGroupName"],
  ["dbSubnetGroupName", "publiclyAccessible", "vpcSecurityGroupIds"],
  ["manageMasterUserPassword", "password", "passwordWo"],
  Object.keys(directoryFields) as Path[],
];

export default kind<InstanceTypes>("Instance", {
  terraform: "aws_db_instance",
  versions: ["v1beta1", "v1beta2", "v1beta3"],
  oldFields: { v1beta1: { name: { mirrors: "dbName" }, securityGroupNames: { type: "string", many: "set" } } },
  extraFields: { autoGeneratePassword: { type: "boolean", specOnly: true } },
  externalName: identifierFromProvider("DbiResourceId", { handle: "DBInstanceIdentifier", uniqueBy: "identifier" }),
  sharesWith: ["ClusterInstance"],
  protectedWhen: asksForProtection,
  token: "tag",
  holdsData: true,
  timeouts: { create: 50, update: 80, delete: 60 },
  create: {
    fresh: { operation: "CreateDBInstance", restAfterCreate: true, rejects: ONLY_FOR_REPLICAS },
    replica: {
      operation: "CreateDBInstanceReadReplica",
      when: "replicateSourceDb",
      restAfterCreate: true,
      inherits: [...FROM_SOURCE, "dbName", "engine"],
      holdsBack: HELD_BACK.replica,
    },
    snapshot: {
      operation: "RestoreDBInstanceFromDBSnapshot",
      when: "snapshotIdentifier",
      restAfterCreate: true,
      holdsBack: HELD_BACK.snapshot,
      inherits: [...FROM_SOURCE, "kmsKeyId"],
      withoutDefaults: ["backupRetentionPeriod"],
      rejects: ONLY_FOR_REPLICAS,
    },
    pointInTime: {
      operation: "RestoreDBInstanceToPointInTime",
      when: "restoreToPointInTime",
      restAfterCreate: true,
      holdsBack: HELD_BACK.pointInTime,
      inherits: [...FROM_SOURCE, "kmsKeyId"],
      withoutDefaults: ["backupRetentionPeriod"],
      rejects: ONLY_FOR_REPLICAS,
    },
    s3: {
      operation: "RestoreDBInstanceFromS3",
      when: "s3Import",
      restAfterCreate: true,
      rejects: {
        ...ONLY_FOR_REPLICAS,
        backupTarget: NOT_FROM_S3,
        characterSetName: NOT_FROM_S3,
        customIamInstanceProfile: NOT_FROM_S3,
        ncharCharacterSetName: NOT_FROM_S3,
        timezone: NOT_FROM_S3,
      },
    },
  },
  read: "DescribeDBInstances",
  list: "DescribeDBInstances",
  bulk: byFilter("dbi-resource-id"),
  update: "ModifyDBInstance",
  delete: "DeleteDBInstance",
  uses: [
    ...(["PromoteReadReplica", "RebootDBInstance", "CreateBlueGreenDeployment", "DescribeDBSnapshots"] as const),
    ...(["DeleteBlueGreenDeployment", "DescribeBlueGreenDeployments", "SwitchoverBlueGreenDeployment"] as const),
  ],
  notFound: ["DBInstanceNotFoundFault"],
  states: instanceStates,
  createdAt: "InstanceCreateTime",
  references: {
    dbSubnetGroupName: ref("SubnetGroup"),
    kmsKeyId: arnOf("kms/Key"),
    masterUserSecretKmsKeyId: ref("kms/Key", { from: "status.atProvider.keyId" }),
    monitoringRoleArn: arnOf("iam/Role"),
    parameterGroupName: ref("ParameterGroup"),
    performanceInsightsKmsKeyId: ref("kms/Key"),
    replicateSourceDb: ref("Instance", { from: "spec.forProvider.identifier" }),
    vpcSecurityGroupIds: ref("ec2/SecurityGroup", { named: "vpcSecurityGroupId" }),
  },
  createOnly: [
    ...FROM_SOURCE,
    ...(["availabilityZone", "backupTarget", "customIamInstanceProfile", "dbName", "engine", "kmsKeyId"] as const),
    ...([
      "replicateSourceDb",
      "restoreToPointInTime",
      "s3Import",
      "snapshotIdentifier",
      "upgradeStorageConfig",
    ] as const),
  ],
  writeOnly: ["restoreToPointInTime", "s3Import", "snapshotIdentifier", "upgradeStorageConfig"],
  createdByHook: ["blueGreenUpdate"],
  triggers: ["passwordWoVersion"],
  changesByItself: [
    ...(["allocatedStorage", "availabilityZone", "caCertIdentifier", "dbName", "engineVersion", "iops"] as const),
    ...(["optionGroupName", "parameterGroupName", "replicateSourceDb", "replicaMode", "storageThroughput"] as const),
    "domainFqdn",
  ],
  together: ({ blueGreenUpdate }) => (blueGreenUpdate?.enabled ? [...TOGETHER, DEPLOYED] : TOGETHER),
  neededForReady: [...PROTECTIVE, "publiclyAccessible"],
  staleReads: true,
  appliesAtOnce: progress.appliesImmediately,
  volatile: ["latestRestorableTime"],
  steering: {
    ...steering,
    autoGeneratePassword: "Whether to fill an empty `passwordSecretRef` key with a generated password.",
    identifierPrefix: "The start of the identifier that is generated when `identifier` is unset.",
  },
  fields: {
    arn: { read: "DBInstanceArn" },
    resourceId: { read: "DbiResourceId" },
    status: { read: "DBInstanceStatus" },
    address: { read: "Endpoint.Address" },
    hostedZoneId: { read: "Endpoint.HostedZoneId" },
    endpoint: { read: hooks.hostAndPort },
    replicas: { read: "ReadReplicaDBInstanceIdentifiers" },
    engineVersionActual: { read: "EngineVersion" },
    identifier: {
      sdk: "DBInstanceIdentifier",
      create: { pointInTime: "TargetDBInstanceIdentifier" },
      update: "NewDBInstanceIdentifier",
      pending: "PendingModifiedValues.DBInstanceIdentifier",
      same: anyCase,
    },
    instanceClass: { sdk: "DBInstanceClass", pending: "PendingModifiedValues.DBInstanceClass" },
    engine: { same: anyCase },
    engineVersion: { same: versionReached, pending: "PendingModifiedValues.EngineVersion" },
    dbName: { same: hooks.sameUnlessTenants(anyCase) },
    username: { sdk: "MasterUsername", same: hooks.sameUnlessTenants(Object.is) },
    password: {
      sdk: "MasterUserPassword",
      secret: { publishAs: ["attribute.password", "password"], generatedBy: "autoGeneratePassword" },
    },
    passwordWo: { sdk: "MasterUserPassword", secret: { publishAs: [] } },
    passwordWoVersion: { sendWith: ["passwordWo"] },
    manageMasterUserPassword: { read: shared.hasManagedPassword, sendWith: ["password"], zero: "notOnCreate" },
    masterUserSecretKmsKeyId: {
      read: "MasterUserSecret.KmsKeyId",
      same: sameKmsKey,
      sendWith: ["manageMasterUserPassword"],
      lateInitWhen: () => false,
    },
    availabilityZone: { same: (want, have, { resource }) => want === have || resource.MultiAZ === true },
    multiAz: { pending: "PendingModifiedValues.MultiAZ", zero: "notOnCreate" },
    port: { read: "Endpoint.Port", update: "DBPortNumber", pending: "PendingModifiedValues.Port", zero: "unset" },
    publiclyAccessible: { default: false },
    deletionProtection: { remove: "keep" },
    autoMinorVersionUpgrade: { default: true },
    allocatedStorage: {
      same: storage.sameOrOutgrown,
      pending: "PendingModifiedValues.AllocatedStorage",
      adjust: storage.sendStorageTogether,
      zero: "unset",
    },
    maxAllocatedStorage: { same: storage.sameCeiling, update: storage.setCeiling, zero: "notOnCreate" },
    networkType: { same: anyCase },
    storageType: { same: anyCase, pending: "PendingModifiedValues.StorageType", adjust: storage.sendStorageTogether },
    iops: { same: storage.sameIops, pending: "PendingModifiedValues.Iops", adjust: storage.sendStorageTogether },
    storageThroughput: {
      same: storage.sameThroughput,
      pending: "PendingModifiedValues.StorageThroughput",
      adjust: storage.sendStorageTogether,
    },
    dedicatedLogVolume: { pending: "PendingModifiedValues.DedicatedLogVolume", zero: "notOnCreate" },
    kmsKeyId: { same: sameKmsKey },
    backupRetentionPeriod: {
      default: 0,
      remove: "keep",
      pending: "PendingModifiedValues.BackupRetentionPeriod",
      copyGivesWay: true,
    },
    backupWindow: { sdk: "PreferredBackupWindow", same: sameWindow },
    maintenanceWindow: { sdk: "PreferredMaintenanceWindow", same: sameWindow },
    caCertIdentifier: { sdk: "CACertificateIdentifier", pending: "PendingModifiedValues.CACertificateIdentifier" },
    licenseModel: { pending: "PendingModifiedValues.LicenseModel" },
    customerOwnedIpEnabled: { sdk: "EnableCustomerOwnedIp", read: "CustomerOwnedIpEnabled", zero: "notOnCreate" },
    iamDatabaseAuthenticationEnabled: shared.iamAuthentication,
    dbSubnetGroupName: {
      read: "DBSubnetGroup.DBSubnetGroupName",
      pending: "PendingModifiedValues.DBSubnetGroupName",
      same: anyCase,
    },
    parameterGroupName: {
      sdk: "DBParameterGroupName",
      read: "DBParameterGroups.0.DBParameterGroupName",
      same: sameGroup,
    },
    optionGroupName: { read: ({ resource }) => hooks.optionGroupOf(resource), same: sameGroup },
    vpcSecurityGroupIds: { read: shared.requestedSecurityGroups, zero: "unset" },
    enabledCloudwatchLogsExports: shared.logExports,
    ...monitoring,
    databaseInsightsMode: { sendWith: INSIGHTS },
    ...directoryFields,
    replicateSourceDb: {
      create: "SourceDBInstanceIdentifier",
      read: "ReadReplicaSourceDBInstanceIdentifier",
      same: hooks.sameSource,
      remove: hooks.promoteReplica,
    },
    // What a switchover left behind counts as drift, so that it goes even if another provider made it.
    blueGreenUpdate: {
      read: ({ spec }) => spec.blueGreenUpdate,
      same: (_want, _have, { resource }) => isTidy(resource),
      update: clearAway,
      remove: "keep",
    },
    snapshotIdentifier: { create: "DBSnapshotIdentifier" },
    restoreToPointInTime: { create: "." },
    ...shared.s3Import,
    upgradeStorageConfig: { zero: "notOnCreate" },
    "restoreToPointInTime.useLatestRestorableTime": { zero: "notOnCreate" },
  },
  hooks: {
    read: hooks.byResourceIdOrIdentifier,
    candidates: (_context, identifier) => Promise.resolve([identifier]),
    connection: hooks.connectionDetails,
    state: progress.convergingWhileSettling,
    pendingSecrets: progress.pendingPassword("password"),
    awaitingReboot: progress.groupsAwaitingReboot,
    cautions: cautionOfNoBackups,
    notices: hooks.notices,
    beforeCreate: hooks.prepareCreate,
    create: hooks.completeCreate,
    beforeUpdate: shared.steerModify,
    update: modifyOrDeploy,
    finishUpdate: hooks.finishUpdate,
    reboot: hooks.reboot,
    beforeDelete: protectData,
    deleteEffects,
  },
});
