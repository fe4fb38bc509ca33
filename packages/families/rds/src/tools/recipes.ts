import { alike, INLINE, TAG_LIST } from "@hawser/binding";
import type { Draft, KindRecipes, Recipe, Recipes } from "@hawser/binding";
import { asFields, asText, pickBy, type Fields } from "@hawser/runtime";

/** Elsewhere an instance's external name is its identifier. Hawser's is the resource id, and it accepts either. */
function nameInstance(draft: Draft): void {
  const { dbiResourceID, dbResourceId, resourceId } = draft.atProvider;
  draft.forProvider.identifier = (draft.externalName ?? draft.givenName)?.toLowerCase();
  draft.externalName = asText(dbiResourceID ?? dbResourceId ?? resourceId) ?? draft.externalName;
  if (!draft.options.new) draft.externalName ??= draft.givenName;
}

/** Only the block that `source` names was used. */
function chooseRestore(draft: Draft): void {
  const { source, ...blocks } = asFields(draft.forProvider.restoreFrom);
  const isChosen = (key: string): boolean => key.toLowerCase() === asText(source)?.toLowerCase();
  for (const key of Object.keys(blocks).filter((each) => !isChosen(each))) {
    draft.lose(["spec", "forProvider", "restoreFrom", key], "source names another way to restore");
  }
  draft.forProvider.restoreFrom &&= pickBy(blocks, (_block, key) => isChosen(key));
}

function remarkOnPassword(draft: Draft, generates: boolean): void {
  const { masterUserPasswordSecretRef, masterPasswordSecretRef } = draft.forProvider;
  if (!generates || (masterUserPasswordSecretRef ?? masterPasswordSecretRef)) return;
  if (draft.isBase) {
    const remedy = "name a Secret for it and set autoGeneratePassword, or set manageMasterUserPassword";
    draft.remark("not carried", ["spec", "forProvider"], `the password that the old provider generated: ${remedy}`);
  }
  if (draft.options.new) return;
  draft.remark(
    "not carried",
    ["spec", "forProvider"],
    "the generated password: copy it from the old connection secret, which is deleted with the old object, " +
      "into a Secret that the new object's password reference names",
  );
}

function prepareInstance(draft: Draft, generatesPassword: boolean): void {
  const { forProvider, spec } = draft;
  nameInstance(draft);
  remarkOnPassword(draft, generatesPassword);
  const isCopy = Object.keys(forProvider).some((key) => /^(restoreFrom|sourceDB)/.test(key));
  // Unset, it is one day to AWS and none to Hawser. In initProvider it cannot change an existing database.
  if (!isCopy && forProvider.backupRetentionPeriod === undefined) spec.initProvider = { backupRetentionPeriod: 1 };
  chooseRestore(draft);
  if (spec.writeConnectionSecretToRef) {
    draft.note(
      ["spec", "writeConnectionSecretToRef"],
      "the secret's endpoint now ends in the port; address has the host alone",
    );
  }
}

const databaseFields: Recipe["fields"] = {
  ...TAG_LIST,
  enableCloudwatchLogsExports: "enabledCloudwatchLogsExports",
  enableIAMDatabaseAuthentication: "iamDatabaseAuthenticationEnabled",
  enablePerformanceInsights: "performanceInsightsEnabled",
  finalDBSnapshotIdentifier: "finalSnapshotIdentifier",
  restoreFrom: INLINE,
  "restoreFrom.snapshot": INLINE,
  "restoreFrom.pointInTime": "restoreToPointInTime",
  "restoreFrom.s3": "s3Import",
  "restoreFrom.s3.ingestionRoleARN": "ingestionRole",
  "restoreFrom.s3.prefix": "bucketPrefix",
};

const memberFields: Recipe["fields"] = {
  ...databaseFields,
  applyModificationsImmediately: "applyImmediately",
  caCertificateIdentifier: "caCertIdentifier",
  dbClusterIdentifier: "clusterIdentifier",
  dbInstanceClass: "instanceClass",
};

const instanceFields: Recipe["fields"] = {
  ...memberFields,
  dbParameterGroupName: "parameterGroupName",
  enableCustomerOwnedIP: "customerOwnedIpEnabled",
  masterPasswordSecretRef: "passwordSecretRef",
  masterUserPasswordSecretRef: "passwordSecretRef",
  masterUsername: "username",
  preferredBackupWindow: "backupWindow",
  preferredMaintenanceWindow: "maintenanceWindow",
  skipFinalSnapshotBeforeDeletion: "skipFinalSnapshot",
  sourceDBInstanceID: "replicateSourceDb",
};

const instanceStatus: Recipe["status"] = {
  dbInstanceARN: "arn",
  dbInstanceIdentifier: "identifier",
  dbInstanceStatus: "status",
  endpoint: INLINE,
};

/** One kind there is two here: a member of a cluster is a ClusterInstance. */
const instance =
  (generatesPassword: (forProvider: Fields) => boolean) =>
  (forProvider: Fields): Recipe =>
    (asText(forProvider.dbClusterIdentifier) ??
    forProvider.dbClusterIdentifierRef ??
    forProvider.dbClusterIdentifierSelector)
      ? {
          family: "rds",
          kind: "ClusterInstance",
          fields: memberFields,
          status: { ...instanceStatus, dbResourceId: "dbiResourceId", "endpoint.address": "endpoint" },
          secretKeys: { endpoint: null, port: null, username: null, password: null },
        }
      : {
          family: "rds",
          kind: "Instance",
          fields: instanceFields,
          status: { ...instanceStatus, dbiResourceID: "resourceId", dbResourceId: "resourceId" },
          oldExternalName: "identifier",
          secretKeys: { endpoint: "address" },
          prepare: (draft) => prepareInstance(draft, generatesPassword(forProvider)),
        };

const parameterGroup = (kind: string): Recipe => ({
  family: "rds",
  kind,
  fields: {
    ...TAG_LIST,
    dbParameterGroupFamily: "family",
    parameters: "parameter",
    "parameters.parameterName": "name",
    "parameters.parameterValue": "value",
  },
  status: { [`db${kind}Name`]: "id" },
});

const communityDatabase: KindRecipes = {
  DBSubnetGroup: { family: "rds", kind: "SubnetGroup", fields: TAG_LIST },
  RDSInstance: instance(() => true),
};

const community: KindRecipes = {
  DBInstance: instance(({ autogeneratePassword }) => autogeneratePassword === true),
  DBCluster: {
    family: "rds",
    kind: "Cluster",
    prepare(draft) {
      remarkOnPassword(draft, draft.forProvider.autogeneratePassword === true);
      chooseRestore(draft);
    },
    fields: {
      ...databaseFields,
      masterUserPasswordSecretRef: "masterPasswordSecretRef",
      "restoreFrom.pointInTime.restoreTime": "restoreToTime",
      "restoreFrom.pointInTime.sourceDBClusterIdentifier": "sourceClusterIdentifier",
      "restoreFrom.pointInTime.sourceDBClusterResourceId": "sourceClusterResourceId",
    },
    status: { dbClusterIdentifier: "id", dbClusterResourceID: "clusterResourceId" },
  },
  DBClusterParameterGroup: parameterGroup("ClusterParameterGroup"),
  DBParameterGroup: parameterGroup("ParameterGroup"),
  // Its external name there is only the object's name. Hawser's is made of the fields.
  DBInstanceRoleAssociation: {
    family: "rds",
    kind: "InstanceRoleAssociation",
    prepare: (draft) => void (draft.externalName = undefined),
  },
  GlobalCluster: { family: "rds", kind: "GlobalCluster", neverUpdated: true },
  OptionGroup: {
    family: "rds",
    kind: "OptionGroup",
    prepare(draft) {
      if (draft.take("applyImmediately") === true) return;
      draft.note(
        ["spec", "forProvider", "applyImmediately"],
        "Hawser changes options at once, not in the maintenance window",
      );
    },
    fields: { ...TAG_LIST, "option.optionVersion": "version" },
    status: { optionGroupName: "id" },
  },
};

/** provider-jet-aws took its fields from Terraform too, so little differs but single blocks being lists. */
const jet: KindRecipes = {
  ...alike("rds", "ParameterGroup", "SubnetGroup"),
  Cluster: {
    family: "rds",
    kind: "Cluster",
    fields: { iamRoles: { lost: "write a ClusterRoleAssociation for each role" } },
  },
  Instance: {
    family: "rds",
    kind: "Instance",
    prepare: nameInstance,
    fields: { name: "dbName" },
    status: { id: "identifier" },
    oldExternalName: "identifier",
  },
};

export const recipes: Recipes = {
  groups: {
    "database.aws.crossplane.io": communityDatabase,
    "rds.aws.crossplane.io": community,
    "rds.aws.jet.crossplane.io": jet,
  },
  readByKey: ["Instance", "ClusterSnapshot", "DBSnapshotCopy"],
};
