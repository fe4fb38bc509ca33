apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: API
metadata: {name: shop}
spec:
  forProvider: {region: us-east-1, name: shop, protocolType: HTTP}
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: Authorizer
metadata: {name: customers}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: shop}
    name: customers
    authorizerType: JWT
    identitySources: [$request.header.Authorization]
    jwtConfiguration:
      issuer: https://login.example.com
      audience: [shop]
