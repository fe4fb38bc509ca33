edit:
  modelSelectionExpression: $request.body.version
fields:
  routeResponseKey: {onlyValue: $default}
  responseModels:
    values: [{one: Order}, {two: Order}]
    needs:
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: Model, metadata: {name: order}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: chat}, name: Order, contentType: application/json, schema: "{}"}}}
