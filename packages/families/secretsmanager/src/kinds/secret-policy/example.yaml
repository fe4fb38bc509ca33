apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: Secret
metadata: {name: shared-key}
spec:
  forProvider:
    region: us-east-1
    name: shared/key
---
apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: SecretPolicy
metadata: {name: shared-key}
spec:
  forProvider:
    region: us-east-1
    secretArnRef: {name: shared-key}
    blockPublicPolicy: true
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Effect": "Allow",
          "Principal": {"AWS": ["222222222222"]},
          "Action": ["secretsmanager:GetSecretValue"],
          "Resource": "*"
        }]
      }
