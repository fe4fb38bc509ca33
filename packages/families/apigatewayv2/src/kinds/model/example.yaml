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
kind: Model
metadata: {name: message}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: chat}
    name: Message
    description: What a client sends
    contentType: application/json
    schema: |
      {"type": "object", "required": ["text"]}
