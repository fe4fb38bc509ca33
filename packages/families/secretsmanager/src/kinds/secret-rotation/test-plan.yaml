edit:
  rotationRules: { automaticallyAfterDays: 7 }
fields:
  rotationLambdaArn:
    values:
      - arn:aws:lambda:us-east-1:123456789012:function:rotate-one
      - arn:aws:lambda:us-east-1:123456789012:function:rotate-two
  rotationRules.automaticallyAfterDays:
    values: [10, 20]
    awsRefusesRemoval: either a number of days or a schedule
  rotationRules.duration: { values: [2h, 3h] }
  rotationRules.scheduleExpression:
    values: [rate(10 days), "cron(0 4 ? * SUN *)"]
    with: { rotationRules: { automaticallyAfterDays: null } }
    awsRefusesRemoval: either a number of days or a schedule
  secretId:
    refs: [reports-db, other]
    needs:
      - apiVersion: secretsmanager.aws.upbound.io/v1beta1
        kind: Secret
        metadata: { name: other }
        spec: { forProvider: { region: us-east-1, name: other } }
