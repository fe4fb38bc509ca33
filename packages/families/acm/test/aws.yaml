# Imported, since a requested certificate would need a domain.
apiVersion: v1
kind: Secret
metadata:
  name: ${run}-tls
  namespace: default
stringData:
  tls.key: ${privateKey}
---
apiVersion: acm.aws.m.upbound.io/v1beta1
kind: Certificate
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    region: ${region}
    certificateBody: ${certificate}
    privateKeySecretRef: { name: "${run}-tls", key: tls.key }
