apiVersion: rds.aws.upbound.io/v1beta1
kind: ParameterGroup
metadata: {name: tuned}
spec:
  forProvider:
    region: us-east-1
    family: mysql8.0
    description: Logs slow queries
    parameter:
      - {name: long_query_time, value: "2"}
      - {name: performance_schema, value: "1", applyMethod: pending-reboot}
