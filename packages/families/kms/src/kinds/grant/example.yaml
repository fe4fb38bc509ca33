apiVersion: kms.aws.upbound.io/v1beta1
kind: Key
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1, description: Orders}
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: Grant
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    keyIdRef: {name: orders}
    granteePrincipal: arn:aws:iam::123456789012:role/orders
    operations: [Encrypt, Decrypt]
    constraints:
      - encryptionContextEquals: {table: orders}
  writeConnectionSecretToRef: {name: orders-grant, namespace: default}
