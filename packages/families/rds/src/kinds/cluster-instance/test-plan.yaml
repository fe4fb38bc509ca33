edit:
  instanceClass: db.r6g.large
  promotionTier: 5
fields:
  monitoringInterval: {values: [10, 0], with: {monitoringRoleArn: "arn:aws:iam::123456789012:role/monitoring"}}
  monitoringRoleArn: {with: {monitoringInterval: 10}}
  performanceInsightsKmsKeyId: {with: {performanceInsightsEnabled: true}, awsRefusesChange: key cannot be changed}
  performanceInsightsRetentionPeriod: {values: [7, 31], with: {performanceInsightsEnabled: true}}
  preferredMaintenanceWindow: {values: ["sun:22:00-sun:23:00", "sat:22:00-sat:23:00"]}
  engineVersion: {values: ["16.99", "17"], refused: takes it from its cluster}
  preferredBackupWindow: {refused: takes it from its cluster}
  dbParameterGroupName:
    refs: [one, two]
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: one}, spec: {forProvider: {region: us-east-1, family: aurora-postgresql16}}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: two}, spec: {forProvider: {region: us-east-1, family: aurora-postgresql16}}}
  dbSubnetGroupName:
    values: [private, other]
    with: {clusterIdentifierRef: {name: hidden}}
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: SubnetGroup, metadata: {name: private}, spec: {forProvider: {region: us-east-1, subnetIds: [subnet-1, subnet-2]}}}
      - {apiVersion: rds.aws.upbound.io/v1beta2, kind: Cluster, metadata: {name: hidden}, spec: {forProvider: {region: us-east-1, engine: aurora-postgresql, engineVersion: "16", masterUsername: owner, manageMasterUserPassword: true, dbSubnetGroupName: private}}}
  forceDestroy:
    with: {clusterIdentifierRef: {name: replica}}
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta2, kind: Cluster, metadata: {name: replica}, spec: {forProvider: {region: us-east-1, engine: aurora-postgresql, engineVersion: "16", replicationSourceIdentifier: "{{Cluster/catalog arn}}"}}}
