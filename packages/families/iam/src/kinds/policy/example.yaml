apiVersion: iam.aws.upbound.io/v1beta1
kind: Policy
metadata: {name: read-orders}
spec:
  forProvider:
    description: Reads the orders bucket
    path: /shop/
    tags: {team: shop}
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::orders/*"}]
      }
