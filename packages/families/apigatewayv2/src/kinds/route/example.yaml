apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: API
metadata: {name: shop}
spec:
  forProvider: {region: us-east-1, name: shop, protocolType: HTTP}
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: Integration
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: shop}
    integrationType: HTTP_PROXY
    integrationMethod: ANY
    integrationUri: https://orders.example.com
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta1
kind: Route
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: shop}
    routeKey: GET /orders
    operationName: ListOrders
    targetRef: {name: orders}
