# A RabbitMQ broker. Its ARN and endpoint, which AWS gives out minutes apart, both reach the claim's Secret.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: broker
spec:
  compositeTypeRef: { apiVersion: platform.example.com/v1alpha1, kind: XMessageBroker }
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: patch-and-transform
      functionRef: { name: function-patch-and-transform }
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: broker
            base:
              apiVersion: mq.aws.upbound.io/v1beta2
              kind: Broker
              spec:
                forProvider:
                  engineType: RabbitMQ
                  engineVersion: "3.13"
                  autoMinorVersionUpgrade: true
                  user:
                    - username: admin
                      passwordSecretRef: { key: password }
                writeConnectionSecretToRef: { namespace: crossplane-system }
            patches:
              - { fromFieldPath: metadata.name, toFieldPath: spec.forProvider.brokerName }
              - { fromFieldPath: spec.region, toFieldPath: spec.forProvider.region }
              - { fromFieldPath: spec.instanceType, toFieldPath: spec.forProvider.hostInstanceType }
              - fromFieldPath: spec.claimRef.namespace
                toFieldPath: spec.forProvider.user[0].passwordSecretRef.namespace
              - fromFieldPath: spec.passwordSecretName
                toFieldPath: spec.forProvider.user[0].passwordSecretRef.name
              - fromFieldPath: metadata.uid
                toFieldPath: spec.writeConnectionSecretToRef.name
                transforms:
                  - { type: string, string: { type: Format, fmt: "%s-broker" } }
            connectionDetails:
              - { name: arn, type: FromFieldPath, fromFieldPath: status.atProvider.arn }
              - { name: endpoint, type: FromConnectionSecretKey, fromConnectionSecretKey: instance_0_endpoint_0 }
              - { name: username, type: FromValue, value: admin }
              - { name: password, type: FromConnectionSecretKey, fromConnectionSecretKey: attribute.user.0.password }
