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
    multiRegion: true
    enabled: true
    keyMaterialBase64SecretRef: {name: material, namespace: default, key: base64}
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: ReplicaExternalKey
metadata: {name: orders-west}
spec:
  forProvider:
    region: us-west-2
    primaryKeyArnRef: {name: orders}
    description: Orders, in the west
    enabled: true
    keyMaterialBase64SecretRef: {name: material, namespace: default, key: base64}
    deletionWindowInDays: 7
