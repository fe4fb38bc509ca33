/** The engines, create paths and controller types on which what Terraform sends depends. */
import type { Spec } from "./life.ts";

export interface Variant {
  name: string;
  /** The title of the example to start from. */
  example: string;
  /** Merged into the subject's forProvider; null removes a field. */
  with?: Spec;
  /** Merged into each object that it needs, by kind. */
  needsWith?: Record<string, Spec>;
  /** Asks for one create with every top-level field set, and one with each at zero, but for these. */
  allBut?: string[];
  /** Leaves that go through their whole life here too. */
  leaves?: string[];
  /** Merged in one after another, each as a step. */
  edits?: Spec[];
}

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

const instances = Object.entries(ENGINES).flatMap(([engine, { version, family }]): Variant[] => {
  const chosen = { engine, engineVersion: version };
  const needsWith = {
    Instance: chosen,
    ParameterGroup: { family },
    OptionGroup: { engineName: engine, majorEngineVersion: version },
  };
  const common = { needsWith, allBut: INSTANCE_APART };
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
    ...["replica", "snapshot", "point-in-time"].map((path) => ({
      name: `${engine} ${path}`,
      example: `rds/Instance/${path}`,
      ...common,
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
      allBut: [...CLUSTER_APART, ...(multiAz ? ["enableHttpEndpoint", "enableLocalWriteForwarding"] : [])],
    };
  }),
);

const services = ["ECS", "CODE_DEPLOY", "EXTERNAL"].flatMap((type) =>
  ["REPLICA", "DAEMON"].map((schedulingStrategy) => ({
    name: `${type} ${schedulingStrategy}`,
    example: "ecs/Service",
    with: {
      deploymentController: { type },
      schedulingStrategy,
      ...(schedulingStrategy === "DAEMON" && { launchType: "EC2", desiredCount: null }),
      ...(type !== "ECS" && { deploymentCircuitBreaker: null }),
      ...(type === "EXTERNAL" && { taskDefinitionRef: null, networkConfiguration: null }),
    },
    // Only the ECS controller runs daemons, so the others show no more than their create.
    leaves:
      (schedulingStrategy === "DAEMON") === (type === "ECS")
        ? ["desiredCount", "deploymentMinimumHealthyPercent", "deploymentMaximumPercent", "propagateTags"]
        : [],
    edits: [{ deploymentMinimumHealthyPercent: 50 }, { deploymentMinimumHealthyPercent: 100 }],
  })),
);

export const variants: Variant[] = [
  ...instances,
  { name: "mysql s3", example: "rds/Instance/s3", allBut: INSTANCE_APART },
  ...clusters,
  ...services,
  {
    name: "RabbitMQ",
    example: "mq/Broker",
    with: { engineType: "RabbitMQ", engineVersion: "3.13", hostInstanceType: "mq.m5.large" },
    leaves: ["logs.general", "logs.audit", "securityGroups", "user.password", "maintenanceWindowStartTime.timeOfDay"],
    edits: [{ hostInstanceType: "mq.m5.xlarge" }],
  },
  {
    name: "WEBSOCKET",
    example: "apigatewayv2/API",
    with: { protocolType: "WEBSOCKET", corsConfiguration: null, routeSelectionExpression: "$request.body.action" },
    leaves: ["apiKeySelectionExpression", "description", "disableExecuteApiEndpoint", "ipAddressType", "version"],
  },
];
