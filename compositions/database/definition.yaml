apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.platform.example.com
spec:
  group: platform.example.com
  names: { kind: XDatabase, plural: xdatabases }
  claimNames: { kind: Database, plural: databases }
  connectionSecretKeys: [host, port, username, password]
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
              required: [storageGB]
              properties:
                region: { type: string, default: us-east-1 }
                instanceClass: { type: string, default: db.t4g.micro }
                storageGB: { type: integer, minimum: 20 }
