apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: DomainName
metadata: {name: shop.example.com}
spec:
  forProvider:
    region: us-east-1
    domainNameConfiguration:
      certificateArn: arn:aws:acm:us-east-1:123456789012:certificate/0b6f3c1e-52d7-4a89-9c34-7e1d5a20f8b1
      endpointType: REGIONAL
      securityPolicy: TLS_1_2
