apiVersion: route53.aws.upbound.io/v1beta1
kind: Zone
metadata:
  name: example
spec:
  forProvider:
    name: example.com
---
apiVersion: route53.aws.upbound.io/v1beta2
kind: Record
metadata:
  name: www
spec:
  forProvider:
    zoneIdRef:
      name: example
    name: www.example.com
    type: A
    ttl: 300
    records:
      - 192.0.2.1
