apiVersion: platform.example.com/v1alpha1
kind: Database
metadata:
  name: ledger
  namespace: default
spec:
  storageGB: 20
  writeConnectionSecretToRef: { name: ledger-connection }
