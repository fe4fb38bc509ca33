edit:
  comment: Edited
fields:
  document:
    values:
      - '{"AWSPolicyFormatVersion": "2015-10-01", "RecordType": "A", "StartEndpoint": "web", "Endpoints": {"web": {"Type": "value", "Value": "192.0.2.1"}}}'
      - '{"AWSPolicyFormatVersion": "2015-10-01", "RecordType": "A", "StartEndpoint": "web", "Endpoints": {"web": {"Type": "value", "Value": "192.0.2.2"}}}'
