apiVersion: route53.aws.upbound.io/v1beta1
kind: Zone
metadata:
  name: example
spec:
  forProvider:
    name: example.com
---
apiVersion: route53.aws.upbound.io/v1beta1
kind: HostedZoneDNSSEC
metadata:
  name: example
spec:
  forProvider:
    hostedZoneIdRef:
      name: example
    signingStatus: SIGNING
