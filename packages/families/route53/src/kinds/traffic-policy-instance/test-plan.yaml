edit:
  ttl: 60
fields:
  name: { values: [www.example.com, api.example.com] }
  trafficPolicyId:
    refs: [web, other]
    needs:
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: TrafficPolicy, metadata: { name: other }, spec: { forProvider: { name: other, document: '{"AWSPolicyFormatVersion": "2015-10-01", "RecordType": "A", "StartEndpoint": "web", "Endpoints": {"web": {"Type": "value", "Value": "192.0.2.2"}}}' } } }
  trafficPolicyVersion:
    values: [1, 2]
    # No kind makes a second version.
    awsRefusesChange: NoSuchTrafficPolicy
