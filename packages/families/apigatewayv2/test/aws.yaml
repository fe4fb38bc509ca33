apiVersion: apigatewayv2.aws.m.upbound.io/v1beta1
kind: API
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "description: After"
spec:
  forProvider:
    region: ${region}
    name: ${run}
    protocolType: HTTP
    disableExecuteApiEndpoint: true
---
apiVersion: apigatewayv2.aws.m.upbound.io/v1beta1
kind: Integration
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "timeoutMilliseconds: 10000"
spec:
  forProvider:
    region: ${region}
    apiIdRef: { name: "${run}" }
    integrationType: HTTP_PROXY
    integrationMethod: ANY
    integrationUri: https://example.com
---
apiVersion: apigatewayv2.aws.m.upbound.io/v1beta1
kind: Route
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "routeKey: GET /after"
spec:
  forProvider:
    region: ${region}
    apiIdRef: { name: "${run}" }
    routeKey: GET /before
    targetRef: { name: "${run}" }
---
apiVersion: apigatewayv2.aws.m.upbound.io/v1beta1
kind: Stage
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "description: After"
spec:
  forProvider:
    region: ${region}
    apiIdRef: { name: "${run}" }
