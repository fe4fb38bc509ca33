/** The engines and create paths on which what Terraform sends depends. */
import type { Variant } from "@hawser/testkit";

type Spec = Record<string, any>;

const ENGINES = {
  mysql: { version: "8.0", family: "mysql8.0" },
  postgres: { version: "17", family: "postgres17" },
  mariadb: { version: "11.4", family: "mariadb11.4" },
  "oracle-ee": { version: "19", family: "oracle-ee-19" },
  "sqlserver-ee": { version: "16.00", family: "sqlserver-ee-16.0" },
  "db2-se": { version: "11.5", family: "db2-se-11.5" },
};

/** Each of these excludes another field, or chooses the path or the engine. They have lives of their own. */
const INSTANCE_APART = [
  ...["engine", "engineVersion", "identifierPrefix", "availabilityZone", "backupTarget", "customIamInstanceProfile"],
  ...["manageMasterUserPassword", "masterUserSecretKmsKeyId", "password", "passwordWo", "passwordWoVersion"],
  ...["domainAuthSecretArn", "domainDnsIps", "domainFqdn", "domainOu", "enabledCloudwatchLogsExports"],
  ...["characterSetName", "ncharCharacterSetName", "timezone", "username", "dbName", "licenseModel"],
  ...["storageThroughput", "kmsKeyId", "storageEncrypted", "maxAllocatedStorage"],
];

const INSTANCE_TOGETHER = {
  ...{ storageType: "gp3", allocatedStorage: 400, iops: 12000, storageThroughput: 500, maxAllocatedStorage: 1000 },
  ...{ enabledCloudwatchLogsExports: ["error"], licenseModel: "license-included" },
};

const KEY = "arn:aws:kms:us-east-1:123456789012:key/00000001-0000-0000-0000-000000000000";
const MANAGED_PASSWORD = { manageMasterUserPassword: true, masterUserSecretKmsKeyId: KEY, autoGeneratePassword: null };
const SELF_MANAGED = {
  ...{ domainFqdn: "corp.example.com", domainOu: "OU=db", domainDnsIps: ["10.0.0.1", "10.0.0.2"] },
  domainAuthSecretArn: "arn:aws:secretsmanager:us-east-1:123456789012:secret:directory",
};
const ENCRYPTED = { storageEncrypted: true, kmsKeyId: KEY };

/** What the create with every field set had to leave out, once for each path. */
const instanceRests = ["replica", "snapshot", "point-in-time", "s3"].map((path) => ({
  name: `${path} with the remaining fields`,
  example: `rds/Instance/${path}`,
  with: {
    ...{ ...ENCRYPTED, ...(path !== "replica" && MANAGED_PASSWORD), passwordSecretRef: null },
    availabilityZone: "us-east-1b",
    ...(path !== "s3" && {
      ...{ backupTarget: "region", customIamInstanceProfile: "AWSRDSCustomOne" },
      ...SELF_MANAGED,
    }),
  },
  needsWith: { Instance: ENCRYPTED },
}));

const clusterRests = ["snapshot", "point-in-time", "s3"].map((path) => ({
  name: `${path} with the remaining fields`,
  example: `rds/Cluster/${path}`,
  with: {
    ...{ ...ENCRYPTED, ...MANAGED_PASSWORD, masterPasswordSecretRef: null },
    ...{ engine: "aurora-mysql", engineVersion: null, backtrackWindow: 3600, storageType: "aurora-iopt1" },
    ...{ availabilityZones: ["us-east-1a", "us-east-1b", "us-east-1c"], enabledCloudwatchLogsExports: ["error"] },
  },
  needsWith: { Cluster: { engine: "aurora-mysql", engineVersion: null } },
}));

const ELSEWHERE = { region: "us-west-2" };

const instances = Object.entries(ENGINES).flatMap(([engine, { version, family }]): Variant[] => {
  const chosen = { engine, engineVersion: version };
  const needsWith = {
    // A copy starts at the size of its source, and a smaller gp3 volume cannot be tuned.
    Instance: { ...chosen, allocatedStorage: 400 },
    ParameterGroup: { family },
    OptionGroup: { engineName: engine, majorEngineVersion: version },
  };
  const common = { needsWith, allBut: INSTANCE_APART, allWith: INSTANCE_TOGETHER };
  const stored = (name: string, storage: Spec, ...edits: Spec[]) => ({
    name: `${engine} ${name}`,
    example: "rds/Instance",
    with: { ...chosen, ...storage },
    edits,
  });
  const gp3 = (allocatedStorage: number) => ({ storageType: "gp3", allocatedStorage });
  const io1 = { storageType: "io1", allocatedStorage: 100, iops: 1000 };
  return [
    { name: `${engine} fresh`, example: "rds/Instance", with: chosen, ...common },
    ...["snapshot", "point-in-time"].map((path) => ({
      name: `${engine} ${path}`,
      example: `rds/Instance/${path}`,
      ...common,
    })),
    // Terraform takes a subnet group only beside a source's ARN.
    {
      name: `${engine} replica`,
      example: "rds/Instance/replica",
      needsWith,
      allBut: [...INSTANCE_APART, "dbSubnetGroupName"],
      allWith: INSTANCE_TOGETHER,
    },
    {
      name: `${engine} cross-region replica`,
      example: "rds/Instance/replica",
      with: { ...ELSEWHERE, replicateSourceDbRef: null, replicateSourceDb: "{{Instance/orders arn}}" },
      needsWith: {
        ...needsWith,
        ParameterGroup: { ...needsWith.ParameterGroup, ...ELSEWHERE },
        OptionGroup: { ...needsWith.OptionGroup, ...ELSEWHERE },
        SubnetGroup: ELSEWHERE,
      },
      allBut: INSTANCE_APART,
      allWith: INSTANCE_TOGETHER,
    },
    // A copy need not name its engine, and more may go in its create when it does.
    ...(/^(mysql|oracle|sqlserver)/.test(engine) ? ["replica", "snapshot", "point-in-time"] : []).map((path) => ({
      name: `${engine} ${path} naming its engine`,
      example: `rds/Instance/${path}`,
      with: { engine },
      ...common,
      allBut: [...INSTANCE_APART, "dbSubnetGroupName"],
    })),
    // gp3 can be tuned from 400 GiB, on Oracle from 200, and on SQL Server at any size.
    stored("small gp3", gp3(100), { allocatedStorage: 150 }, { allocatedStorage: 250 }, { allocatedStorage: 400 }),
    stored("large gp3", gp3(500), { allocatedStorage: 600 }, { storageThroughput: 600 }, { iops: 15000 }),
    stored("io1", io1, { allocatedStorage: 200 }, { iops: 2000 }, { storageType: "io2" }),
    stored("large gp2", { storageType: "gp2", allocatedStorage: 500 }, { allocatedStorage: 600 }, gp3(600)),
  ];
});

const CLUSTER_APART = [
  ...["engine", "engineVersion", "engineMode", "availabilityZones", "clusterMembers", "clusterScalabilityType"],
  ...["manageMasterUserPassword", "masterUserSecretKmsKeyId", "masterPassword", "masterUsername"],
  ...["masterPasswordWo", "masterPasswordWoVersion", "databaseName", "dbSystemId", "enabledCloudwatchLogsExports"],
  ...["globalClusterIdentifier", "enableGlobalWriteForwarding", "replicationSourceIdentifier", "sourceRegion"],
  ...["allocatedStorage", "dbClusterInstanceClass", "iops", "storageType", "backtrackWindow"],
  ...["dbInstanceParameterGroupName", "caCertificateIdentifier", "kmsKeyId", "storageEncrypted"],
];

const MULTI_AZ = {
  dbClusterInstanceClass: "db.m6gd.large",
  storageType: "io1",
  allocatedStorage: 100,
  iops: 1000,
  enableHttpEndpoint: null,
};

const CLUSTER_ENGINES: [Spec, family: string][] = [
  [{ engine: "aurora-postgresql", engineVersion: "16" }, "aurora-postgresql16"],
  [{ engine: "aurora-mysql", engineVersion: null }, "aurora-mysql8.0"],
  [{ engine: "postgres", engineVersion: "16", ...MULTI_AZ }, "postgres16"],
  [{ engine: "mysql", engineVersion: "8.0", ...MULTI_AZ }, "mysql8.0"],
];

const clusters = CLUSTER_ENGINES.flatMap(([chosen, family]) =>
  ["fresh", "snapshot", "point-in-time", ...(chosen.engine === "aurora-mysql" ? ["s3"] : [])].map((path) => {
    const multiAz = "iops" in chosen;
    return {
      name: `${chosen.engine} ${path}`,
      example: path === "fresh" ? "rds/Cluster" : `rds/Cluster/${path}`,
      with: { ...chosen, ...(multiAz && { serverlessv2ScalingConfiguration: null }) },
      needsWith: { Cluster: chosen, ClusterParameterGroup: { family } },
      allBut: [
        ...CLUSTER_APART,
        ...(multiAz ? ["enableHttpEndpoint", "enableLocalWriteForwarding"] : []),
        // Terraform puts these in a restore, and AWS refuses it.
        ...(path === "snapshot" || path === "point-in-time" ? ["monitoringInterval", "monitoringRoleArn"] : []),
      ],
    };
  }),
);

const insights = ["rds/Instance", "rds/Cluster", "rds/ClusterInstance"].map((example) => ({
  name: "Performance Insights with a key",
  example,
  with: {
    performanceInsightsEnabled: true,
    performanceInsightsKmsKeyId: KEY,
  },
  edits: [
    { performanceInsightsRetentionPeriod: 465 },
    ...(example === "rds/ClusterInstance" ? [] : [{ databaseInsightsMode: "advanced" }]),
  ],
}));

const DIRECTORY = { domain: "d-1", domainIamRoleName: "directory" };

const directories = ["rds/Instance", "rds/Cluster"].map((example) => ({
  name: "in a directory",
  example,
  with: DIRECTORY,
  edits: [{ domain: "d-2" }, { domain: null, domainIamRoleName: null }],
}));

const managedPasswords = Object.entries({
  "rds/Instance": "passwordSecretRef",
  "rds/Cluster": "masterPasswordSecretRef",
}).map(([example, ref]) => ({
  name: "handing the password to RDS and back",
  example,
  edits: [
    { [ref]: null, autoGeneratePassword: null, manageMasterUserPassword: true },
    { [ref]: { namespace: "default", name: "other", key: "password" }, manageMasterUserPassword: null },
  ],
}));

const writeOnlyPasswords = Object.entries({ "rds/Instance": "password", "rds/Cluster": "masterPassword" }).map(
  ([example, field]) => {
    const version = (n: number) => ({
      [`${field}WoSecretRef`]: { namespace: "default", name: `version-${n}`, key: "password" },
      [`${field}WoVersion`]: n,
    });
    const without = { [`${field}SecretRef`]: null, autoGeneratePassword: null };
    return { name: "a write-only password", example, with: { ...without, ...version(1) }, edits: [version(2)] };
  },
);

export const variants: Variant[] = [
  ...writeOnlyPasswords,
  { name: "stopped later", example: "rds/InstanceState", with: { state: "available" }, edits: [{ state: "stopped" }] },
  ...insights,
  ...directories,
  ...managedPasswords,
  ...instances,
  ...instanceRests,
  ...clusterRests,
  { name: "mysql s3", example: "rds/Instance/s3", allBut: INSTANCE_APART, allWith: INSTANCE_TOGETHER },
  ...clusters,
  {
    name: "in a self-managed directory",
    example: "rds/Instance",
    with: SELF_MANAGED,
    edits: [{ domainOu: "OU=other" }, { domainFqdn: "other.example.com" }, { domainDnsIps: ["10.0.0.3", "10.0.0.4"] }],
  },
];
