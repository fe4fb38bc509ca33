edit:
  domainNameConfiguration:
    certificateArn: arn:aws:acm:us-east-1:123456789012:certificate/0b6f3c1e-52d7-4a89-9c34-7e1d5a20f8b2
fields:
  domainNameConfiguration.endpointType: {onlyValue: REGIONAL}
  mutualTlsAuthentication.truststoreUri: {values: ["s3://trust/one.pem", "s3://trust/two.pem"]}
