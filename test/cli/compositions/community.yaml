# A classic Composition for the community provider.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: { name: store }
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: XStore }
  resources:
    - name: sessions
      base:
        apiVersion: dynamodb.aws.crossplane.io/v1alpha1
        kind: Table
    - name: database
      base:
        apiVersion: database.aws.crossplane.io/v1beta1
        kind: RDSInstance
        spec:
          forProvider:
            region: us-east-1
            engine: postgres
            masterUsername: app
            masterPasswordSecretRef: { namespace: shop, name: store, key: password }
            skipFinalSnapshotBeforeDeletion: true
      patches:
        - { fromFieldPath: spec.class, toFieldPath: spec.forProvider.dbInstanceClass }
        - { type: ToCompositeFieldPath, fromFieldPath: status.atProvider.endpoint.address, toFieldPath: status.host }
