edit:
  policyDocument: &other '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"es.amazonaws.com"},"Action":"logs:PutLogEvents","Resource":"*"}]}'
fields:
  policyDocument:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"events.amazonaws.com"},"Action":"logs:PutLogEvents","Resource":"*"}]}'
      - *other
  resourceArn:
    values: ["{{Group/one arn}}", "{{Group/two arn}}"]
    needs:
      - {apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1, kind: Group, metadata: {name: one}, spec: {forProvider: {region: us-east-1}}}
      - {apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1, kind: Group, metadata: {name: two}, spec: {forProvider: {region: us-east-1}}}
