fields:
  targetKeyId:
    refs: [orders, other]
    needs:
      - {apiVersion: kms.aws.upbound.io/v1beta1, kind: Key, metadata: {name: other}, spec: {forProvider: {region: us-east-1}}}
