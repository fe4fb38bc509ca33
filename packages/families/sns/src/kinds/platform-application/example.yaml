apiVersion: v1
kind: Secret
metadata: {name: push-credentials, namespace: default}
stringData: {key: example-only-key}
---
apiVersion: sns.aws.upbound.io/v1beta1
kind: PlatformApplication
metadata: {name: android}
spec:
  forProvider:
    region: us-east-1
    platform: GCM
    platformCredentialSecretRef: {namespace: default, name: push-credentials, key: key}
    successFeedbackSampleRate: "10"
