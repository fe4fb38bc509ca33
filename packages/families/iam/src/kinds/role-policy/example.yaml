apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata: {name: orders}
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "ecs-tasks.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: RolePolicy
metadata: {name: read-orders}
spec:
  forProvider:
    roleRef: {name: orders}
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::orders/*"}]
      }
