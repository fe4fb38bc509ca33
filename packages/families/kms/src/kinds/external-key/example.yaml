apiVersion: v1
kind: Secret
metadata: {name: material, namespace: default}
stringData:
  base64: dGhpcnR5LXR3byBieXRlcyBmb3IgYW4gZXhhbXBsZS4=
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: ExternalKey
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    description: Orders
    enabled: true
    keyMaterialBase64SecretRef: {name: material, namespace: default, key: base64}
    deletionWindowInDays: 7
