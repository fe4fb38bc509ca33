import { anyCase, arnOf, exact, identifierFromProvider, kind, ref, sameKmsKey } from "@hawser/binding";
import { connectionDetails, orderedInstances } from "./endpoints.ts";
import * as hooks from "./hooks.ts";
import { notices, readBroker } from "./read.ts";
import { awaitingReboot, reboot, rebootWhenAsked } from "./reboots.ts";
import { completeConfiguration, createOnLatestRevision } from "./revisions.ts";
import { sharedResources } from "./shares.ts";
import * as users from "./users.ts";
import * as versions from "./versions.ts";

export default kind<hooks.Types>("Broker", {
  terraform: "aws_mq_broker",
  versions: ["v1beta1", "v1beta2"],
  extraFields: {
    autoGeneratePassword: { type: "boolean", specOnly: true },
    resourceShareArns: { type: "string", many: "set" },
    sharedResources: {
      type: "block",
      many: "list",
      statusOnly: true,
      fields: {
        dnsNames: { type: "string", many: "list" },
        resourceArn: { type: "string" },
        status: { type: "string" },
        type: { type: "string" },
      },
    },
  },
  externalName: identifierFromProvider("BrokerId", { uniqueBy: "brokerName" }),
  token: "tag",
  idempotencyToken: "CreatorRequestId",
  holdsData: true,
  timeouts: { create: 30, update: 30, delete: 30 },
  create: "CreateBroker",
  read: "DescribeBroker",
  list: "ListBrokers",
  update: "UpdateBroker",
  delete: "DeleteBroker",
  uses: [
    ...(["RebootBroker", "DescribeConfiguration", "DescribeSharedResources"] as const),
    ...(["DescribeUser", "CreateUser", "UpdateUser", "DeleteUser"] as const),
  ],
  notFound: ["NotFoundException"],
  states: {
    member: "BrokerState",
    creating: ["CREATION_IN_PROGRESS"],
    ready: ["RUNNING", "REPLICA"],
    failed: ["CREATION_FAILED", "CRITICAL_ACTION_REQUIRED"],
    deleting: ["DELETION_IN_PROGRESS"],
  },
  createdAt: "Created",
  references: {
    "configuration.id": ref("Configuration", { from: "status.atProvider.id" }),
    dataReplicationPrimaryBrokerArn: arnOf("Broker"),
    securityGroups: ref("ec2/SecurityGroup", { named: "securityGroup" }),
    subnetIds: ref("ec2/Subnet", { named: "subnetId" }),
  },
  createOnly: [
    ...(["brokerName", "dataReplicationPrimaryBrokerArn", "deploymentMode", "encryptionOptions"] as const),
    ...(["engineType", "publiclyAccessible", "storageType", "subnetIds"] as const),
  ],
  writeOnly: ["dataReplicationPrimaryBrokerArn", "resourceShareArns"],
  afterCreate: ["resourceShareArns"],
  changesByItself: ["configuration", "engineVersion", "maintenanceWindowStartTime", "user"],
  together: [
    ["engineVersion", "autoMinorVersionUpgrade"],
    ["authenticationStrategy", "ldapServerMetadata"],
  ],
  neededForReady: ["authenticationStrategy", "configuration", "ldapServerMetadata", "securityGroups", "user"],
  steering: {
    autoGeneratePassword: "Whether to fill each user's empty `passwordSecretRef` key with a generated password.",
    applyImmediately: "Whether to reboot the broker so that a change takes effect at once.",
  },
  fields: {
    arn: { read: "BrokerArn" },
    instances: { read: orderedInstances },
    sharedResources: { read: sharedResources },
    engineType: { same: anyCase },
    engineVersion: { same: versions.sameVersion, pending: "PendingEngineVersion", adjust: versions.askForVersion },
    hostInstanceType: { pending: "PendingHostInstanceType" },
    authenticationStrategy: { same: anyCase, pending: "PendingAuthenticationStrategy" },
    autoMinorVersionUpgrade: { default: false, same: versions.sameUpgrades, frozen: versions.upgradesStayOn },
    deploymentMode: { default: "SINGLE_INSTANCE", same: anyCase },
    publiclyAccessible: { default: false },
    storageType: { same: anyCase },
    securityGroups: {
      pending: "PendingSecurityGroups",
      remove: "keep",
      zero: "unset",
      lateInitWhen: hooks.unlessRabbit,
    },
    subnetIds: { zero: "unset" },
    dataReplicationMode: {
      pending: "PendingDataReplicationMode",
      same: exact((want: unknown, have: unknown) => anyCase(want, have ?? "NONE", { strict: false })),
      lateInitWhen: hooks.unlessRabbit,
    },
    configuration: {
      read: "Configurations.Current",
      pending: "Configurations.Pending",
      remove: "keep",
      zero: "unset",
      adjust: completeConfiguration,
    },
    "configuration.revision": { zero: "unset" },
    encryptionOptions: { lateInitWhen: hooks.unlessRabbit },
    "encryptionOptions.useAwsOwnedKey": { default: true },
    "encryptionOptions.kmsKeyId": { same: sameKmsKey },
    ldapServerMetadata: { pending: "PendingLdapServerMetadata", remove: "keep" },
    logs: { pending: "Logs.Pending", remove: { clearTo: { general: false } }, adjust: hooks.everyLog },
    "logs.audit": { same: hooks.sameAudit },
    maintenanceWindowStartTime: { remove: "keep" },
    "maintenanceWindowStartTime.dayOfWeek": { same: anyCase },
    user: {
      create: "Users",
      read: ({ resource }) => resource.users,
      same: users.sameUsers,
      update: users.updateUsers,
      frozen: users.rabbitUsersAreFixed,
      remove: "keep",
    },
    "user.password": { secret: { itemKey: "username", generatedBy: "autoGeneratePassword" } },
  },
  hooks: {
    read: readBroker,
    connection: connectionDetails,
    notices,
    cautions: versions.patchIsIgnored,
    beforeCreate: (parameters) => versions.withAskableVersion(hooks.withoutRabbitAudit(parameters)),
    create: createOnLatestRevision,
    pendingSecrets: users.passwordsOfNewUsers,
    secretsPendingIfSent: users.passwordsInPendingUpdates,
    awaitingReboot,
    finishUpdate: rebootWhenAsked,
    reboot,
    deleteEffects: () => ({ loses: "its queues and their messages" }),
  },
});
