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
