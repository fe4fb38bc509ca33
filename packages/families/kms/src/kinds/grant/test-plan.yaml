fields:
  keyId:
    refs: [orders, other]
    needs:
      - {apiVersion: kms.aws.upbound.io/v1beta1, kind: Key, metadata: {name: other}, spec: {forProvider: {region: us-east-1}}}
  granteePrincipal: &roles {values: ["arn:aws:iam::123456789012:role/one", "arn:aws:iam::123456789012:role/two"]}
  retiringPrincipal: *roles
  operations: {values: [[Encrypt], [Decrypt]]}
  constraints.encryptionContextSubset: {with: {constraints: null}}
