# The API that any number of claims share.
apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: API
metadata:
  name: storefront
spec:
  forProvider: { region: us-east-1, name: storefront, protocolType: HTTP }
---
apiVersion: platform.example.com/v1alpha1
kind: APIRoute
metadata:
  name: orders
  namespace: default
spec:
  api: storefront
  routeKey: ANY /orders
  uri: https://orders.example.com
