apiVersion: route53.aws.upbound.io/v1beta1
kind: Zone
metadata:
  name: internal
spec:
  forProvider:
    name: internal.example.com
    comment: Services
    vpc:
      - vpcId: vpc-00000001
        vpcRegion: us-east-1
      - vpcId: vpc-00000002
        vpcRegion: eu-west-1
    tags:
      team: web
