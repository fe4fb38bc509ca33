apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: API
metadata: {name: shop}
spec:
  forProvider: {region: us-east-1, name: shop, protocolType: HTTP}
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: Stage
metadata: {name: live}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: shop}
    autoDeploy: true
---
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
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta1
kind: APIMapping
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: shop}
    domainNameRef: {name: shop.example.com}
    stageRef: {name: live}
    apiMappingKey: shop
