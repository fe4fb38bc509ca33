apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xapiroutes.platform.example.com
spec:
  group: platform.example.com
  names: { kind: XAPIRoute, plural: xapiroutes }
  claimNames: { kind: APIRoute, plural: apiroutes }
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [api, routeKey, uri]
              properties:
                region: { type: string, default: us-east-1 }
                api: { type: string, description: The name of the API object that the route belongs to. }
                routeKey: { type: string, description: The method and path to match. }
                uri: { type: string, description: Where requests are sent. }
            status:
              type: object
              properties:
                integrationId: { type: string }
