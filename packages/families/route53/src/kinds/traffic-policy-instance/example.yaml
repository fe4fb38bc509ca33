apiVersion: route53.aws.upbound.io/v1beta1
kind: Zone
metadata:
  name: example
spec:
  forProvider:
    name: example.com
---
apiVersion: route53.aws.upbound.io/v1beta1
kind: TrafficPolicy
metadata:
  name: web
spec:
  forProvider:
    name: web
    comment: One endpoint
    document: |
      {"AWSPolicyFormatVersion": "2015-10-01", "RecordType": "A", "StartEndpoint": "web",
       "Endpoints": {"web": {"Type": "value", "Value": "192.0.2.1"}}}
---
apiVersion: route53.aws.upbound.io/v1beta1
kind: TrafficPolicyInstance
metadata:
  name: www
spec:
  forProvider:
    hostedZoneIdRef:
      name: example
    trafficPolicyIdRef:
      name: web
    trafficPolicyVersion: 1
    name: www.example.com
    ttl: 300
