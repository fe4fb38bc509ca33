apiVersion: route53.aws.upbound.io/v1beta1
kind: Zone
metadata:
  name: example
spec:
  forProvider:
    name: example.com
---
apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Group
metadata:
  name: dns-queries
spec:
  forProvider:
    region: us-east-1
---
apiVersion: route53.aws.upbound.io/v1beta1
kind: QueryLog
metadata:
  name: example
spec:
  forProvider:
    zoneIdRef:
      name: example
    cloudwatchLogGroupArnRef:
      name: dns-queries
