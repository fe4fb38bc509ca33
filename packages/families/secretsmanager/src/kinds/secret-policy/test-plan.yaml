edit:
  policy: &describe >-
    {"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"222222222222"},
    "Action":"secretsmanager:DescribeSecret","Resource":"*"}]}
fields:
  policy:
    values:
      - *describe
      - >-
        {"Version":"2012-10-17","Statement":[{"Effect":"Deny","Principal":"*",
        "Action":"secretsmanager:PutSecretValue","Resource":"*"}]}
  secretArn:
    refs: [shared-key, other]
    needs:
      - apiVersion: secretsmanager.aws.upbound.io/v1beta1
        kind: Secret
        metadata: { name: other }
        spec: { forProvider: { region: us-east-1, name: other } }
