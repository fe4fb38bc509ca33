apiVersion: kms.aws.upbound.io/v1beta1
kind: Key
metadata: {name: orders}
spec:
  forProvider: {region: us-east-1, description: Orders}
---
apiVersion: v1
kind: Secret
metadata: {name: message, namespace: default}
stringData: {text: for the eyes of the shop alone}
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: Ciphertext
metadata: {name: message}
spec:
  forProvider:
    region: us-east-1
    keyIdRef: {name: orders}
    plaintextSecretRef: {name: message, namespace: default, key: text}
    context: {table: orders}
