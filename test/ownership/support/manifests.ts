import { exampleOf } from "@hawser/testkit";

const manifestOf = (apiVersion: string, kind: string, defaults: object) =>
  function ({ name = "orders", annotations = {}, spec = {}, forProvider = {} } = {}) {
    return {
      apiVersion,
      kind,
      metadata: { name, annotations },
      spec: { ...spec, forProvider: { region: "us-east-1", ...defaults, ...forProvider } },
    };
  };

export const dbCluster = manifestOf("rds.aws.upbound.io/v1beta2", "Cluster", {
  engine: "aurora-postgresql",
  masterUsername: "app",
  manageMasterUserPassword: true,
  skipFinalSnapshot: true,
});

export const clusterInstance = manifestOf("rds.aws.upbound.io/v1beta1", "ClusterInstance", {
  engine: "aurora-postgresql",
  clusterIdentifierRef: { name: "orders" },
  instanceClass: "db.r6g.large",
});

/** AWS takes a RabbitMQ broker's password only once, at its creation. */
export const rabbit = manifestOf("mq.aws.upbound.io/v1beta2", "Broker", {
  brokerName: "orders",
  engineType: "RabbitMQ",
  engineVersion: "3.13",
  autoMinorVersionUpgrade: true,
  hostInstanceType: "mq.m5.large",
  autoGeneratePassword: true,
  user: [{ username: "admin", passwordSecretRef: { name: "broker-password", key: "password" } }],
});

function variantsOf(title: string) {
  const { apiVersion, kind, spec } = exampleOf(title).subject;
  return manifestOf(apiVersion, kind, spec.forProvider);
}

export const globalCluster = variantsOf("rds/GlobalCluster");
export const snapshotCopy = variantsOf("rds/DBSnapshotCopy");
