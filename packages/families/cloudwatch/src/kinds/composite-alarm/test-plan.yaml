edit:
  alarmRule: NOT OK(errors)
  tags: {team: checkout}
fields:
  actionsSuppressor:
    needs:
      - &suppressor
        apiVersion: cloudwatch.aws.upbound.io/v1beta2
        kind: CompositeAlarm
        metadata: {name: deploying}
        spec: {forProvider: {region: us-east-1, alarmRule: "FALSE"}}
      - {<<: *suppressor, metadata: {name: closed}}
  actionsSuppressor.alarm: {values: [deploying, closed]}
  alarmActions: &topics
    values: [["arn:aws:sns:us-east-1:123456789012:pager"], ["arn:aws:sns:us-east-1:123456789012:chat"]]
  insufficientDataActions: *topics
  okActions: *topics
