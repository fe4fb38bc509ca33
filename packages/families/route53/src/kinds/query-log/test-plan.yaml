fields:
  zoneId:
    refs: [example, other]
    needs:
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: Zone, metadata: { name: other }, spec: { forProvider: { name: example.org } } }
  cloudwatchLogGroupArn:
    refs: [dns-queries, other]
    needs:
      - { apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1, kind: Group, metadata: { name: other }, spec: { forProvider: { region: us-east-1 } } }
