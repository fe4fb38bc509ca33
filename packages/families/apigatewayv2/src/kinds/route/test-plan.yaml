edit:
  routeKey: GET /v2/orders
  operationName: ListOrdersV2
fields:
  authorizerId:
    refs: [one, two]
    with: {authorizationType: JWT}
    needs:
      - apiVersion: apigatewayv2.aws.upbound.io/v1beta2
        kind: Authorizer
        metadata: {name: one}
        spec:
          forProvider: &jwt
            region: us-east-1
            apiIdRef: {name: shop}
            name: one
            authorizerType: JWT
            identitySources: [$request.header.Authorization]
            jwtConfiguration: {issuer: "https://login.example.com", audience: [shop]}
      - apiVersion: apigatewayv2.aws.upbound.io/v1beta2
        kind: Authorizer
        metadata: {name: two}
        spec: {forProvider: {<<: *jwt, name: two}}
  authorizationType: {values: [AWS_IAM, NONE]}
  requestModels:
    values: [{one: Order}, {two: Order}]
    with: {apiIdRef: {name: chat}, routeKey: send, targetRef: null}
    needs:
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta2, kind: API, metadata: {name: chat}, spec: {forProvider: {region: us-east-1, name: chat, protocolType: WEBSOCKET, routeSelectionExpression: $request.body.action}}}
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: Model, metadata: {name: order}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: chat}, name: Order, contentType: application/json, schema: "{}"}}}
  target:
    refs: [orders, other]
    needs:
      - apiVersion: apigatewayv2.aws.upbound.io/v1beta2
        kind: Integration
        metadata: {name: other}
        spec:
          forProvider:
            region: us-east-1
            apiIdRef: {name: shop}
            integrationType: HTTP_PROXY
            integrationMethod: ANY
            integrationUri: https://other.example.com
