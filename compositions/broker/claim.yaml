apiVersion: v1
kind: Secret
metadata:
  name: events-admin
  namespace: default
stringData:
  password: example-only-password
---
apiVersion: platform.example.com/v1alpha1
kind: MessageBroker
metadata:
  name: events
  namespace: default
spec:
  passwordSecretName: events-admin
  writeConnectionSecretToRef: { name: events-connection }
