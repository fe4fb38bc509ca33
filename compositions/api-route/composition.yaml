# An Integration, and a Route that learns the Integration's id through the composite's status.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: api-route
spec:
  compositeTypeRef: { apiVersion: platform.example.com/v1alpha1, kind: XAPIRoute }
  mode: Pipeline
  pipeline:
    - step: patch-and-transform
      functionRef: { name: function-patch-and-transform }
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: integration
            base:
              apiVersion: apigatewayv2.aws.upbound.io/v1beta2
              kind: Integration
              spec:
                forProvider:
                  integrationType: HTTP_PROXY
                  integrationMethod: ANY
                  payloadFormatVersion: "1.0"
            patches:
              - { fromFieldPath: spec.region, toFieldPath: spec.forProvider.region }
              - { fromFieldPath: spec.api, toFieldPath: spec.forProvider.apiIdRef.name }
              - { fromFieldPath: spec.uri, toFieldPath: spec.forProvider.integrationUri }
              - type: ToCompositeFieldPath
                fromFieldPath: status.atProvider.id
                toFieldPath: status.integrationId
          - name: route
            base:
              apiVersion: apigatewayv2.aws.upbound.io/v1beta1
              kind: Route
            patches:
              - { fromFieldPath: spec.region, toFieldPath: spec.forProvider.region }
              - { fromFieldPath: spec.api, toFieldPath: spec.forProvider.apiIdRef.name }
              - { fromFieldPath: spec.routeKey, toFieldPath: spec.forProvider.routeKey }
              - fromFieldPath: status.integrationId
                toFieldPath: spec.forProvider.target
                # Holds the Route back until the Integration exists.
                policy: { fromFieldPath: Required }
                transforms:
                  - { type: string, string: { type: Format, fmt: integrations/%s } }
