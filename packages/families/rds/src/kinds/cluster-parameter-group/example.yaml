apiVersion: rds.aws.upbound.io/v1beta1
kind: ClusterParameterGroup
metadata: {name: audited}
spec:
  forProvider:
    region: us-east-1
    family: aurora-postgresql16
    description: Logs schema changes
    parameter:
      - {name: log_statement, value: ddl}
      - {name: rds.logical_replication, value: "1", applyMethod: pending-reboot}
