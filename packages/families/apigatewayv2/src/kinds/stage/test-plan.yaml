edit:
  description: What every customer uses
  stageVariables: {tier: gold}
  defaultRouteSettings: {throttlingRateLimit: 80}
fields:
  accessLogSettings.format: {values: [$context.requestId, $context.requestId $context.status]}
  routeSettings: &webSocket
    with: {apiIdRef: {name: chat}, autoDeploy: false}
    needs:
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta2, kind: API, metadata: {name: chat}, spec: {forProvider: {region: us-east-1, name: chat, protocolType: WEBSOCKET, routeSelectionExpression: $request.body.action}}}
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: Route, metadata: {name: send}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: chat}, routeKey: send}}}
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: Route, metadata: {name: join}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: chat}, routeKey: join}}}
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: Deployment, metadata: {name: one}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: chat}}}}
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: Deployment, metadata: {name: two}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: chat}}}}
  routeSettings.routeKey: {values: [send, join]}
  clientCertificateId: *webSocket
  defaultRouteSettings: *webSocket
  deploymentId: {<<: *webSocket, refs: [one, two]}
