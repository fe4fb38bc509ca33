edit:
  eventCategories: [failure, low storage]
fields:
  snsTopic: {values: ["arn:aws:sns:us-east-1:123456789012:one", "arn:aws:sns:us-east-1:123456789012:two"]}
  sourceType: {values: [db-instance, db-cluster]}
  sourceIds:
    values: [[one], [two]]
    with: {sourceType: db-parameter-group, eventCategories: null}
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: one}, spec: {forProvider: {region: us-east-1, family: mysql8.0}}}
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: ParameterGroup, metadata: {name: two}, spec: {forProvider: {region: us-east-1, family: mysql8.0}}}
