edit:
  status: Inactive
fields:
  userName:
    refs: [deployer, other]
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: User, metadata: {name: other}, spec: {forProvider: {}}}
  serviceName:
    values: [codecommit.amazonaws.com, cassandra.amazonaws.com]
  credentialAgeDays:
    with: {serviceName: bedrock.amazonaws.com}
