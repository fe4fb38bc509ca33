apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: orders}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Policy
metadata: {name: read-orders}
spec:
  forProvider:
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::orders/*"}]
      }
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: UserPolicyAttachment
metadata: {name: orders-reads}
spec:
  forProvider:
    userRef: {name: orders}
    policyArnRef: {name: read-orders}
