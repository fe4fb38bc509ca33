apiVersion: v1
kind: Secret
metadata:
  name: ${run}-value
  namespace: default
stringData:
  value: ${password}
---
apiVersion: secretsmanager.aws.m.upbound.io/v1beta1
kind: Secret
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "description: After"
    test.hawser.dev/costs: a secret, by the hour, and each call
spec:
  forProvider:
    region: ${region}
    name: ${run}
    recoveryWindowInDays: 0
---
apiVersion: secretsmanager.aws.m.upbound.io/v1beta1
kind: SecretVersion
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    region: ${region}
    secretIdRef: { name: "${run}" }
    secretStringSecretRef: { name: "${run}-value", key: value }
