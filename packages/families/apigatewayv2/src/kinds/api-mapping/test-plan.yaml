edit:
  apiMappingKey: store
fields:
  stage:
    refs: [live, next]
    needs:
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta2, kind: Stage, metadata: {name: next}, spec: {forProvider: {region: us-east-1, apiIdRef: {name: shop}}}}
  apiId:
    refs: [shop, other]
    needs:
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta2, kind: API, metadata: {name: other}, spec: {forProvider: {region: us-east-1, name: other, protocolType: HTTP}}}
      - apiVersion: apigatewayv2.aws.upbound.io/v1beta2
        kind: Stage
        metadata: {name: other, annotations: {crossplane.io/external-name: live}}
        spec: {forProvider: {region: us-east-1, apiIdRef: {name: other}}}
