uncounted: true
fields:
  keyId:
    refs: [orders, other]
    needs:
      - {apiVersion: kms.aws.upbound.io/v1beta1, kind: Key, metadata: {name: other}, spec: {forProvider: {region: us-east-1}}}
  plaintextWo: {with: {plaintextSecretRef: null}}
