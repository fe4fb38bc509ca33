apiVersion: ecr.aws.upbound.io/v1beta2
kind: Repository
metadata:
  name: shop-api
  # An object's name cannot hold a slash.
  annotations: {crossplane.io/external-name: shop/api}
spec:
  forProvider:
    region: us-east-1
    imageTagMutability: IMMUTABLE
    imageScanningConfiguration: {scanOnPush: true}
    tags: {team: shop}
