import {
  anyCase,
  byFilter,
  byHook,
  createOnly,
  defineKind,
  heldBack,
  identifierFromProvider,
  inherited,
  rejected,
  resend,
  withoutDefault,
  writeOnly,
} from "@hawser/binding";
import type { InstanceTypes } from "../../../generated/instance.types.ts";
import { sameGroup } from "../../database/engine.ts";
import { database, source, steerModify } from "../../database/fields.ts";
import { monitoring } from "../../database/monitoring.ts";
import * as progress from "../../database/progress.ts";
import { asksForProtection, cautionOfNoBackups } from "../../database/safeguards.ts";
import { instanceStates } from "../../database/states.ts";
import { steering } from "../../database/steering.ts";
import * as storage from "../../database/storage.ts";
import { sameWindow } from "../../database/windows.ts";
import family from "../../family.ts";
import { DEPLOYED, modifyOrDeploy } from "./blue-green.ts";
import { clearAway, isTidy } from "./deployments.ts";
import { deleteEffects, protectData } from "./deletion.ts";
import { directoryFields } from "./directory.ts";
import * as hooks from "./hooks.ts";
import { ifSqlServer, unlessOracle, unlessReplicaTakesGroup } from "./sources.ts";

const onRestore = <Cell>(cell: Cell): Record<string, Cell> => ({ snapshot: cell, pointInTime: cell });
const onCopy = <Cell>(cell: Cell): Record<string, Cell> => ({ ...onRestore(cell), replica: cell });

const fromSource = onCopy(inherited);
const notFromS3 = rejected("an import from S3 cannot set it");
const onlyForReplicas = rejected("it applies only to read replicas");

export default defineKind<InstanceTypes>(family, "Instance", {
  oldFields: { v1beta1: { name: { mirrors: "dbName" }, securityGroupNames: { type: "string", many: "set" } } },
  externalName: identifierFromProvider("DbiResourceId", { handle: "DBInstanceIdentifier", uniqueBy: "identifier" }),
  sharesWith: ["ClusterInstance"],
  protectedWhen: asksForProtection,
  token: "tag",
  holdsData: true,
  timeouts: { create: 50, update: 80, delete: 60 },
  create: {
    fresh: { operation: "CreateDBInstance", restAfterCreate: true },
    replica: { operation: "CreateDBInstanceReadReplica", when: "replicateSourceDb", restAfterCreate: true },
    snapshot: { operation: "RestoreDBInstanceFromDBSnapshot", when: "snapshotIdentifier", restAfterCreate: true },
    pointInTime: { operation: "RestoreDBInstanceToPointInTime", when: "restoreToPointInTime", restAfterCreate: true },
    s3: { operation: "RestoreDBInstanceFromS3", when: "s3Import", restAfterCreate: true },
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
  together: ({ blueGreenUpdate }) => (blueGreenUpdate?.enabled ? [DEPLOYED] : []),
  staleReads: true,
  appliesAtOnce: progress.appliesImmediately,
  fields: {
    ...database,
    ...steering,
    ...monitoring,
    ...directoryFields,
    arn: { read: "DBInstanceArn" },
    resourceId: { read: "DbiResourceId" },
    status: { read: "DBInstanceStatus" },
    address: { read: "Endpoint.Address" },
    hostedZoneId: { read: "Endpoint.HostedZoneId" },
    endpoint: { read: hooks.hostAndPort },
    replicas: { read: "ReadReplicaDBInstanceIdentifiers" },
    latestRestorableTime: { volatile: true },

    identifier: {
      sdk: "DBInstanceIdentifier",
      byPath: { pointInTime: "TargetDBInstanceIdentifier" },
      update: "NewDBInstanceIdentifier",
      pending: true,
      same: anyCase,
    },
    identifierPrefix: { steers: "The start of the identifier that is generated when `identifier` is unset." },
    instanceClass: { sdk: "DBInstanceClass", pending: true },
    engine: { ...database.engine, byPath: { replica: inherited } },
    autoMinorVersionUpgrade: { default: true },
    licenseModel: { pending: true },
    parameterGroupName: {
      sdk: "DBParameterGroupName",
      byPath: { replica: unlessReplicaTakesGroup },
      read: "DBParameterGroups.0.DBParameterGroupName",
      same: sameGroup,
      lateInit: false,
      together: "upgrade",
    },
    optionGroupName: {
      read: ({ resource }) => hooks.optionGroupOf(resource),
      same: sameGroup,
      lateInit: false,
      together: "upgrade",
    },
    dbName: {
      byPath: { replica: inherited },
      update: createOnly,
      same: hooks.sameUnlessTenants(anyCase),
      lateInit: false,
    },
    characterSetName: { byPath: { ...fromSource, s3: notFromS3 }, update: createOnly },
    ncharCharacterSetName: { byPath: { ...fromSource, s3: notFromS3 }, update: createOnly },
    timezone: { byPath: { ...fromSource, s3: notFromS3 }, update: createOnly },
    customIamInstanceProfile: { byPath: { s3: notFromS3 }, update: createOnly },
    databaseInsightsMode: { ...database.databaseInsightsMode, byPath: { replica: heldBack() } },

    username: {
      sdk: "MasterUsername",
      byPath: fromSource,
      update: createOnly,
      same: hooks.sameUnlessTenants(Object.is),
    },
    password: {
      sdk: "MasterUserPassword",
      secret: { publishAs: ["attribute.password", "password"], generatedBy: "autoGeneratePassword" },
      together: "password",
    },
    passwordWo: { sdk: "MasterUserPassword", secret: { publishAs: [] }, together: "password" },
    passwordWoVersion: { update: resend, sendWith: ["passwordWo"] },
    manageMasterUserPassword: {
      ...database.manageMasterUserPassword,
      byPath: onRestore(unlessOracle),
      sendWith: ["password"],
    },
    masterUserSecretKmsKeyId: { ...database.masterUserSecretKmsKeyId, byPath: onRestore(unlessOracle) },
    autoGeneratePassword: { steers: "Whether to fill an empty `passwordSecretRef` key with a generated password." },

    allocatedStorage: {
      ...storage.volumeField,
      // A live source may have outgrown the size in the spec, and AWS would refuse a smaller copy.
      byPath: { replica: heldBack(), pointInTime: heldBack(), snapshot: ifSqlServer },
      same: storage.sameOrOutgrown,
      zero: "unset",
      lateInit: false,
    },
    maxAllocatedStorage: {
      byPath: { replica: heldBack() },
      update: storage.setCeiling,
      same: storage.sameCeiling,
      zero: "notOnCreate",
      together: "storage",
    },
    storageType: { ...storage.volumeField, byPath: onCopy(ifSqlServer), same: anyCase },
    iops: { ...storage.volumeField, byPath: onCopy(ifSqlServer), same: storage.sameIops, lateInit: false },
    storageThroughput: {
      ...storage.volumeField,
      byPath: onCopy(ifSqlServer),
      same: storage.sameThroughput,
      lateInit: false,
    },
    dedicatedLogVolume: { pending: true, zero: "notOnCreate" },
    storageEncrypted: { byPath: fromSource, update: createOnly },
    kmsKeyId: { ...database.kmsKeyId, byPath: onRestore(inherited) },
    backupRetentionPeriod: {
      ...database.backupRetentionPeriod,
      byPath: onRestore(withoutDefault),
      default: 0,
      remove: "keep",
    },
    backupTarget: { byPath: { s3: notFromS3 }, update: createOnly },
    backupWindow: { sdk: "PreferredBackupWindow", same: sameWindow },
    maintenanceWindow: { sdk: "PreferredMaintenanceWindow", same: sameWindow },

    availabilityZone: {
      update: createOnly,
      same: (want, have, { resource }) => want === have || resource.MultiAZ === true,
      lateInit: false,
    },
    // SQL Server's mirroring needs backups, which the snapshot's source may not have had.
    multiAz: { byPath: { snapshot: ifSqlServer }, pending: true, zero: "notOnCreate" },
    port: { read: "Endpoint.Port", update: "DBPortNumber", pending: true, zero: "unset" },
    dbSubnetGroupName: { read: "DBSubnetGroup.DBSubnetGroupName", pending: true, same: anyCase, together: "network" },
    publiclyAccessible: { default: false, neededForReady: true, together: "network" },
    vpcSecurityGroupIds: { ...database.vpcSecurityGroupIds, together: "network" },
    customerOwnedIpEnabled: { sdk: "EnableCustomerOwnedIp", read: "CustomerOwnedIpEnabled", zero: "notOnCreate" },
    caCertIdentifier: { sdk: "CACertificateIdentifier", pending: true, lateInit: false },

    replicateSourceDb: {
      create: "SourceDBInstanceIdentifier",
      read: "ReadReplicaSourceDBInstanceIdentifier",
      update: createOnly,
      remove: hooks.promoteReplica,
      same: hooks.sameSource,
      lateInit: false,
    },
    replicaMode: { lateInit: false },
    upgradeStorageConfig: {
      byPath: { ...onRestore(onlyForReplicas), fresh: onlyForReplicas, s3: onlyForReplicas },
      read: writeOnly,
      update: createOnly,
      zero: "notOnCreate",
    },
    snapshotIdentifier: { ...source, create: "DBSnapshotIdentifier" },
    // What a switchover left behind counts as drift, so that it goes even if another provider made it.
    blueGreenUpdate: {
      create: byHook,
      read: ({ spec }) => spec.blueGreenUpdate,
      update: clearAway,
      remove: "keep",
      same: (_want, _have, { resource }) => isTidy(resource),
    },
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
    beforeUpdate: steerModify,
    update: modifyOrDeploy,
    finishUpdate: hooks.finishUpdate,
    reboot: hooks.reboot,
    beforeDelete: protectData,
    deleteEffects,
  },
});
