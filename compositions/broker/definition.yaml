apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xmessagebrokers.platform.example.com
spec:
  group: platform.example.com
  names: { kind: XMessageBroker, plural: xmessagebrokers }
  claimNames: { kind: MessageBroker, plural: messagebrokers }
  connectionSecretKeys: [arn, endpoint, username, password]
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
              required: [passwordSecretName]
              properties:
                region: { type: string, default: us-east-1 }
                instanceType: { type: string, default: mq.m5.large }
                passwordSecretName:
                  type: string
                  description: A Secret beside the claim, whose key `password` is the administrator's password.
