apiVersion: rds.aws.upbound.io/v1beta1
kind: SubnetGroup
metadata: {name: private}
spec:
  forProvider:
    region: us-east-1
    subnetIds: [subnet-0a1b2c3d, subnet-1a2b3c4d]
