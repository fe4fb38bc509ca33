apiVersion: v1
kind: Secret
metadata: {name: api-key, namespace: default}
stringData: {key: example-only-key, next: example-only-next-key}
---
apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: Secret
metadata: {name: api-key}
spec:
  forProvider:
    region: us-east-1
    name: payments/api-key
---
# Each change of the value makes one new version.
apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: SecretVersion
metadata: {name: api-key}
spec:
  forProvider:
    region: us-east-1
    secretIdRef: {name: api-key}
    secretStringSecretRef: {namespace: default, name: api-key, key: key}
