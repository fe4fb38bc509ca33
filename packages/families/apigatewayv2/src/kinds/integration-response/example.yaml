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
apiVersion: apigatewayv2.aws.upbound.io/v1beta2
kind: Integration
metadata: {name: echo}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: chat}
    integrationType: MOCK
---
apiVersion: apigatewayv2.aws.upbound.io/v1beta1
kind: IntegrationResponse
metadata: {name: echo}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: chat}
    integrationIdRef: {name: echo}
    integrationResponseKey: $default
    templateSelectionExpression: accepted
    responseTemplates:
      accepted: '{"ok": true}'
