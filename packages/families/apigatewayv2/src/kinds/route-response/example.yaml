apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: API
metadata: {name: chat}
spec:
  forProvider:
    region: us-east-1
    name: chat
    protocolType: WEBSOCKET
    routeSelectionExpression: $request.body.action
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta1
kind: Route
metadata: {name: send}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: chat}
    routeKey: send
    routeResponseSelectionExpression: $default
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta1
kind: RouteResponse
metadata: {name: send}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: chat}
    routeIdRef: {name: send}
    routeResponseKey: $default
    modelSelectionExpression: $request.body.kind
