apiVersion: route53.aws.upbound.io/v1beta1
kind: Zone
metadata:
  name: internal
spec:
  forProvider: {}
  # In forProvider, the list would remove any VPC that no object has.
  initProvider:
    name: internal.example.com
    vpc:
      - vpcId: vpc-00000001
        vpcRegion: us-east-1
---
apiVersion: route53.aws.upbound.io/v1beta1
kind: ZoneAssociation
metadata:
  name: second
spec:
  forProvider:
    zoneIdRef:
      name: internal
    vpcId: vpc-00000002
    vpcRegion: eu-west-1
