apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: API
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    name: shop
    description: The shop's public API
    protocolType: HTTP
    corsConfiguration:
      allowOrigins: ["https://shop.example.com"]
      allowHeaders: [Content-Type]
